// Small pieces of English.

export function grouped(number) {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ","); // toLocaleString is slow to wake
}

export function counted(number, one, many = `${one}s`) {
  return `${grouped(number)} ${number === 1 ? one : many}`;
}
