"""The causes of a wrong answer that need no declaring, and what is said of each."""

from typing import NamedTuple


class Cause(NamedTuple):
    """In the sentences, ``line`` and ``part`` are where the bug is, ``other`` is the line of a
    second statement, and ``keyword`` is the word that starts that statement. ``variable`` is what
    the line assigns to, ``value`` is the kind of value that the part has, and ``needed`` the
    kind that the fix gives it. ``gain`` is what the fix does, such as "the tests pass".

    An edit may pass by luck, so the words state only what the code does and what the edit gains."""

    title: str  # for a teacher
    words: str = ""  # for the check; none if the words are made from the run
    hint: str = ""  # the kind of change, which the check leaves unsaid


CAUSES = {
    # A small change to one expression fixes these.
    "backwards-test": Cause(
        "A test is the wrong way round",
        "The test {part} on line {line} looks the wrong way round: {gain} with it reversed.",
        "Say in words when line {line} should be true. Then read {part} aloud. Do the two agree?",
    ),
    "boundary": Cause(
        "< in place of <=, or the reverse",
        "The test {part} on line {line} decides what happens when the values compared are equal, "
        "and {gain} if that case goes the other way.",
        "`<` and `>` leave the equal case out, and `<=` and `>=` take it in. Which do you need?",
    ),
    "wrong-comparison": Cause(
        "The wrong comparison",
        "Line {line} asks {part}, and {gain} with another kind of comparison there.",
        "Look at how {part} compares. Which cases should make it true, and which do?",
    ),
    "or-for-and": Cause(
        "or in place of and",
        "{part} on line {line} is true as soon as one side is, and {gain} if one is not enough.",
        "Which joining word needs both of its sides to be true?",
    ),
    "and-for-or": Cause(
        "and in place of or",
        "{part} on line {line} is true only when all its parts are, and {gain} if one is enough.",
        "Which joining word is content with one true side?",
    ),
    "wrong-operator": Cause(
        "The wrong arithmetic sign",
        "Line {line} works out {part}, and {gain} with another kind of arithmetic there.",
        "Say in words what {part} should work out. Which sign does that?",
    ),
    "fraction-kept": Cause(
        "/ in place of //",
        "{part} on line {line} keeps the fraction, and {gain} with a whole number there.",
        "There is a second way to divide, which rounds down.",
    ),
    "fraction-lost": Cause(
        "// in place of /",
        "{part} on line {line} drops the fraction, and {gain} if that is kept.",
        "There is a second way to divide, which keeps the fraction.",
    ),
    "wrong-rounding": Cause(
        "A division is not rounded up",
        "Line {line} works out {part}, and {gain} if it rounds up just when something is left "
        "over.",
        "Try it on a number that divides exactly, and then on one more than that.",
    ),
    "keys-only": Cause(
        "A loop over a dictionary gets only its keys",
        "{part} on line {line} is a dictionary. Going through it gives only its keys, and {gain} "
        "with something else from it: its values, or its keys and values together.",
        "A dictionary has methods that give its values, or its keys and values together.",
    ),
    "keys-compared": Cause(
        "min or max of a dictionary compares its keys",
        "{part} on line {line} compares the dictionary's keys, and {gain} if it compares their "
        "values.",
        "Go through its `items()`, and keep the key whose value is the best so far.",
    ),
    "wrong-start": Cause(
        "A variable starts at the wrong value",
        "Line {line} starts {variable} at {part}, and {gain} if it starts from another value.",
        "What should {variable} hold before anything has been looked at? Try the smallest input.",
    ),
    "wrong-value": Cause(
        "A wrong number or text is written in",
        "Line {line} has {part}, and {gain} with another value there.",
        "Say what {part} stands for on line {line}. Then compare that with the task.",
    ),
    "fixed-value": Cause(
        "A fixed value in place of a variable",
        "Line {line} always uses {part}, and {gain} with a value that can vary there.",
        "Is {part} right for every input, or should it come from your variables?",
    ),
    "wrong-variable": Cause(
        "The wrong variable is used",
        "Line {line} uses {part}, and {gain} with something else there.",
        "Say what each of your variables holds at line {line}. What does that line need?",
    ),
    "missing-self": Cause(
        "self. is missing",
        "{part} on line {line} has no `self.` before it, so it is not the object's own.",
        "An object's own values are reached through `self`.",
    ),
    "wrong-order": Cause(
        "Two values are in the wrong order",
        "Look at the order in {part} on line {line}: {gain} with things the other way round.",
        "Which part of {part} should come first? Or should it go in the other direction?",
    ),
    "wrong-function": Cause(
        "The wrong function or method",
        "Line {line} uses {part}, and {gain} with another function there.",
        "Try {part} on a small value in a new cell. Is that the job that you want done?",
    ),
    "missing-argument": Cause(
        "A call lacks an argument",
        "{part} on line {line} seems not to be told enough: {gain} with more in its brackets.",
        "Use `help` on that function. What else can it be given, and does the task need that?",
    ),
    "needless-argument": Cause(
        "A call has an argument too many",
        "Line {line} calls {part}, and {gain} with less in its brackets.",
        "Try that call in a new cell, with and without its last value. What changes?",
    ),
    "too-much": Cause(
        "An expression does too much",
        "Line {line} works out {part}, and {gain} with a part of that left out.",
        "Say what each part of {part} does. Which of them does the task not ask for?",
    ),
    "off-by-one": Cause(
        "Out by one",
        "Line {line} looks out by one: {gain} with a change of 1 at {part}.",
        "Work out {part} by hand for the failing test. Does the line need one more, or one less?",
    ),
    "wrong-type": Cause(
        "A value is not converted",
        "{part} on line {line} is {value}, and {gain} with {needed} there.",
        "How can you get {needed} from {part}? Try it on a small value, in a new cell.",
    ),
    "case-kept": Cause(
        "Capital letters are not allowed for",
        "Capital and small letters make a difference at {part} on line {line}: {gain} if the case "
        "of its letters is changed first.",
        "To Python, `A` and `a` differ. Text has methods that make all its letters one kind.",
    ),
    "spaces-kept": Cause(
        "Spaces or line ends are left in",
        "{part} on line {line} has white space in it, such as a space or the end of a line, and "
        "{gain} with less of that.",
        "Print `repr(...)` of it to see them. `strip` clears the ends of a text, `replace` all of "
        "it.",
    ),
    "out-of-order": Cause(
        "Items are not put in order",
        "Line {line} takes the items of {part} as they come, and {gain} with them in another "
        "order.",
        "Should they be sorted, or turned round, before line {line} uses them?",
    ),
    "repeats-kept": Cause(
        "Repeated items are left in",
        "{part} on line {line} can hold an item twice, and {gain} without repeats.",
        "Which items are repeated in the failing test? Should each of them count only once?",
    ),
    "not-rounded": Cause(
        "A number is not rounded",
        "Line {line} uses {part} with all its digits, and {gain} if it is rounded.",
        "What does the task say about rounding? A built-in function does it.",
    ),
    "not-tidied": Cause(
        "A value is not tidied first",
        "Line {line} uses {part}, and {gain} if one more thing is done to that value first.",
        "Compare what {part} is with what is needed. Which step turns one into the other?",
    ),
    "number-left-out": Cause(
        "A scale or a limit is left out",
        "Line {line} uses {part}, and {gain} with one more step of arithmetic there.",
        "Which arithmetic turns the one value into the other? What does the task say of that?",
    ),
    "missing-term": Cause(
        "A calculation leaves something out",
        "{part} on line {line} seems to leave something out: {gain} if another variable counts.",
        "Work out that value by hand. Which of your variables did you use that {part} does not?",
    ),
    "missing-call": Cause(
        "A recursion leaves a part of its input out",
        "{part} on line {line} seems to do only a part of the work: {gain} if the result of one "
        "more call is added.",
        "Which part is still to be dealt with there? How do the two results go together?",
    ),
    "missing-key": Cause(
        "A key may not be in the dictionary",
        "Line {line} reads {part}, which works only for a key that is already in the dictionary.",
        "What value should stand in for a missing key? Test with `in` first, or use `get`.",
    ),
    "one-branch": Cause(
        "elif in place of a second if",
        "The test on line {line} is made only when the one on line {other} was false, and {gain} "
        "if it is made either way.",
        "`elif` and `else` are skipped once a test above them is true. A new `if` is not.",
    ),
    "whole-for-part": Cause(
        "A whole list in place of a part of it",
        "Line {line} uses the whole of {part}, and {gain} with only a part of it.",
        "Write down what {part} holds at line {line}. Which part of that do you want?",
    ),
    "one-character": Cause(
        "One character in place of a slice",
        "{part} on line {line} is just one character, and {gain} if more of the text is taken.",
        "An index picks one character. A slice, with a `:`, picks a run of them.",
    ),
    "whole-records": Cause(
        "Whole tuples are compared, in place of one part",
        "{part} on line {line} compares two whole tuples, and {gain} if it compares one part.",
        "Which part of each tuple should decide? Pick that part on both sides.",
    ),
    "index-for-item": Cause(
        "A position and its item are mixed up",
        "At {part}, line {line} seems to mix up a position and the item at that position: {gain} "
        "with the other of the two.",
        "`items[i]` is the item at position `i`, and `i` is only a number. Which is needed here?",
    ),
    "not-unpacked": Cause(
        "Several values are handed over as one",
        "{part} on line {line} is handed over whole, and {gain} with its items given one by one.",
        "Unpack {part} into variables of their own, and give those.",
    ),
    "wrong-brackets": Cause(
        "The wrong brackets",
        "Line {line} has {part}, and {gain} with brackets put in, moved or changed there.",
        "Round brackets group a sum, call or make a tuple. Square ones pick or make a list.",
    ),
    # A change to one statement fixes these.
    "indented-too-far": Cause(
        "A line is indented too far",
        "Line {line} is inside the {keyword} on line {other}, and {gain} if it is after.",
        "Indenting decides what is inside the {keyword}. When should line {line} run?",
    ),
    "too-many-tests": Cause(
        "A line depends on an elif that it should not",
        "Line {line} runs only when the test on line {other} is true, and {gain} if it also runs "
        "when that one is false.",
        "An `else` can hold line {line}, and an `if` of its own for what does need that test.",
    ),
    "not-indented": Cause(
        "A line is not indented enough",
        "Line {line} is outside the {keyword} on line {other}, and {gain} with it inside.",
        "Indenting decides what is inside the {keyword}. When should line {line} run?",
    ),
    "else-misplaced": Cause(
        "An else belongs to another if",
        "The `else` over line {line} belongs to the {keyword} on line {other}, and {gain} if it "
        "belongs to another.",
        "An `else` goes with the `if` that it lines up with. When should line {line} run?",
    ),
    "else-too-wide": Cause(
        "An else also takes the equal case",
        "Line {line} also runs when the two sides of the test on line {other} are equal, and "
        "{gain} if it does not.",
        "There are three cases: more, less and equal. Which of them is line {line} for?",
    ),
    "too-early": Cause(
        "Two lines are in the wrong order",
        "Line {line} runs too early: {gain} if the step at line {other} comes first.",
        "Follow the failing test by hand. Which of the two must happen first, and why?",
    ),
    "shadowed-test": Cause(
        "Tests are in the wrong order",
        "When the test on line {line} is true, the one on line {other} does not get its turn, and "
        "{gain} with the branches in another order.",
        "Only the first true test counts. Where two can both be true, which should come first?",
    ),
    "stop-value-used": Cause(
        "The value that ends a loop is used too",
        "Line {line} gives {variable} the value that ends the loop, but the rest of that pass "
        "still runs with that value.",
        "A `while` makes its test only before each pass. How can the rest of one be skipped?",
    ),
    "outside-try": Cause(
        "An error comes outside its try",
        "Line {line} is above the `try` on line {other}, so its error is not caught.",
        "An `except` catches only the errors of the lines that are inside its `try`.",
    ),
    "needless-line": Cause(
        "A line that should not be there",
        "What line {line} does gets in the way: {gain} without it.",
        "Work through the failing test by hand, and leave line {line} out.",
    ),
    "needless-test": Cause(
        "A test that should not be there",
        "The test on line {line} gets in the way: {gain} if what is under it always runs.",
        "When the program gets to line {line}, what is already known?",
    ),
    "both-branches": Cause(
        "A missing else or elif",
        "Line {line} is reached even when the `if` on line {other} was true, and {gain} if the "
        "steps there become one decision, in which only one branch acts.",
        "Each `if` starts a new decision. An `elif` or an `else` is a part of the one above it.",
    ),
    "if-for-while": Cause(
        "if in place of while",
        "Line {line} does not repeat what is under it, and {gain} if that repeats for as long as "
        "its test is true.",
        "Which kind of statement keeps going for as long as its test is true?",
    ),
    "while-for-if": Cause(
        "while in place of if",
        "Line {line} can repeat the lines under it, and {gain} if they run once at most.",
        "Which kind of statement makes its test only once?",
    ),
    "lost-in-swap": Cause(
        "A value is lost in a swap",
        "Line {line} replaces a value before line {other} reads it, and {gain} if that line gets "
        "the old one.",
        "Can the two lines change places? If each needs the other's old value, keep one first.",
    ),
    "replaced-in-loop": Cause(
        "A total is replaced, not added to",
        "Line {line} stores with `=`, which replaces any old value, and {gain} if the values are "
        "built up instead.",
        "`=` forgets what a variable held. How can the new value be built from the old one?",
    ),
    "sign-after-equals": Cause(
        "=+ in place of +=",
        "Line {line} has its sign after the `=`, so it replaces the old value.",
        "To change a value in place, the sign goes before the `=`.",
    ),
    "started-in-loop": Cause(
        "A list or total is started inside its loop",
        "Line {line} starts {variable} again each time round the loop on line {other}, and {gain} "
        "if it does not.",
        "How often should line {line} run? Where must it stand for that?",
    ),
    "guard-in-loop": Cause(
        "A test for empty input is inside the loop",
        "The test on line {line} is inside the loop on line {other}, which does not go round at "
        "all for the input below. So that test is never made.",
        "Does line {line} depend on the loop's items? Where must it stand, always to be reached?",
    ),
    "not-started-again": Cause(
        "A method adds to what its last call left",
        "The loop on line {line} adds to what earlier calls left, as line {other} runs only once.",
        "Should that total start again in each call? Does it need to be kept in `self` at all?",
    ),
    "done-only-once": Cause(
        "A line before a loop is needed inside it",
        "Line {line} runs before the loop on line {other}, and {gain} if that is done each time "
        "round it.",
        "What should {variable} hold as each pass begins, and what does it hold now?",
    ),
    "wrong-storing": Cause(
        "A value is stored in the wrong way",
        "Look at how line {line} stores its value: {gain} if it is stored in another way.",
        "Which variable should line {line} change, and what should it hold afterwards?",
    ),
    "wrong-jump": Cause(
        "break and continue are mixed up",
        "{part} on line {line} decides how the loop goes on from there, and {gain} if it goes on "
        "in another way.",
        "`break` ends the whole loop, `continue` goes on to its next pass, and `pass` does "
        "nothing.",
    ),
    "inner-break": Cause(
        "break ends only the inner loop",
        "The `break` on line {line} ends only the inner loop, so the outer one goes on.",
        "Once the answer is known, what ends both loops at once?",
    ),
    "missing-step": Cause(
        "A step is missing in a loop",
        "A step seems to be missing inside the {keyword} on line {other}: {gain} with one more "
        "line at the arrow.",
        "What do the variables hold at the arrow, inside the {keyword}? What must happen next?",
    ),
    "missing-else": Cause(
        "A missing else",
        "The {keyword} on line {other} has nothing for when its test is false, and {gain} if it "
        "has.",
        "What does the task want when that test is false? An `else` runs just then.",
    ),
    "last-group": Cause(
        "The last item or group is left out",
        "The loop on line {other} seems to end with a last item or group still to deal with: "
        "{gain} with one more step after it.",
        "What is still left over when the loop has ended? Which step deals with that?",
    ),
    "special-case": Cause(
        "A special case is not handled",
        "A special case seems to go wrong in the test below: {gain} with an `if` for it at the "
        "arrow.",
        "Which value is special there? What should it give, before the other lines run?",
    ),
    "no-base-case": Cause(
        "A recursion has no base case",
        "No base case stops the calls in time in the test below, and {gain} with one at the arrow.",
        "At which input should the calls stop? Test for it first, and `return` its answer.",
    ),
    "one-pass": Cause(
        "One pass where many are needed",
        "The loop on line {line} goes through the items once, and {gain} if it does so again and "
        "again.",
        "Is everything in its place after one pass? How many passes could it take?",
    ),
    "nothing-found": Cause(
        "A search that finds nothing is not handled",
        "The loop on line {line} can end without finding a place, and {gain} if that case is dealt "
        "with.",
        "Decide what should happen to an item when the loop ends with no `break`.",
    ),
    "no-return": Cause(
        "No return",
        "The function can get to its end without reaching a `return`, and then it gives `None`.",
        "What should the function give when it gets as far as the arrow? Add a `return` there.",
    ),
    "bare-return": Cause(
        "return with no value",
        "The `return` on line {line} has no value, so it gives `None`, and {gain} if it has one.",
        "What should the function give when it gets to line {line}?",
    ),
    # A piece of our solution fixes these.
    "wrong-test": Cause(
        "A test asks the wrong question",
        "Line {line} asks {part}, and {gain} with another question there.",
        "Say in words when line {line} should be true. What does {part} look at in place of that?",
    ),
    "test-too-wide": Cause(
        "A test lacks a condition",
        "{part} on line {line} seems to let too much through: {gain} if something else must be "
        "true as well.",
        "What else must be so? Find that in the task, and join it to {part} with `and`.",
    ),
    "test-too-narrow": Cause(
        "A test leaves a case out",
        "{part} on line {line} seems to leave a case out: {gain} if it is true more often.",
        "When else should it be true? Find that in the task, and join it to {part} with `or`.",
    ),
    "missing-test": Cause(
        "A line needs an if over it",
        "Line {line} seems to run too often: {gain} if it is left out at times.",
        "When should line {line} run? An `if` over it can ask just that.",
    ),
    "missing-case": Cause(
        "A case is not handled",
        "A case seems not to be dealt with: {gain} with a test for it at the arrow.",
        "What is special about those values? Does the task name that case? Has it an `if`?",
    ),
    "missing-work": Cause(
        "A part of the task is not done",
        "A part of the job seems not to be done: {gain} with more work at the arrow.",
        "What do the variables hold at the arrow, and what does the task still want done?",
    ),
    "wrong-working": Cause(
        "A value is worked out in the wrong way",
        "Line {line} uses {part}, and {gain} with that value worked out in another way.",
        "Work out that value by hand, as the task says. What does {part} do differently?",
    ),
    # These are seen in the shape of the code, or in its run.
    "changed-arguments": Cause("A list that was passed in is changed"),
    "changed-while-looping": Cause("A list is changed while looping over it"),
    "compared-not-stored": Cause("== in place of ="),
    "error-not-raised": Cause("An error is made, and not raised"),
    "first-item-only": Cause("Only the first item is looked at"),
    "first-of-equals": Cause("index() finds the first of equal items"),
    "loop-variable-assigned": Cause("Assigning to the loop's variable"),
    "missing-f": Cause("An f-string with no f"),
    "misspelt-init": Cause("__init__ is misspelt"),
    "name-in-quotes": Cause("A variable's name in quotes"),
    "negative-index": Cause("An index goes below 0"),
    "never-changed": Cause("A result is started, and never added to"),
    "never-reached": Cause("A line that no test reaches"),
    "never-updated": Cause("The best so far is never brought up to date"),
    "never-used": Cause("A value that is never used"),
    "none-stored": Cause("The None from append or sort is kept"),
    "not-called": Cause("A function is named but not called"),
    "opened-outside": Cause("A file opened outside the function"),
    "or-chain": Cause("x == 2 or 4"),
    "parameter-overwritten": Cause("A parameter is overwritten"),
    "printed-not-returned": Cause("print in place of return"),
    "quotes-missing": Cause(
        "Text with no quotes",
        "{part} on line {line} has no quotes, so Python looks for a variable of that name.",
        "A word that stands for itself is text, and goes in quotes.",
    ),
    "result-thrown-away": Cause("A result is thrown away"),
    "return-in-loop": Cause("return too early in a loop"),
    "same-list-twice": Cause(
        "Two names for one list",
        "Line {line} uses {part} itself, and {gain} with a copy of it.",
        "Storing a list makes no copy: a change through one name shows through the other.",
    ),
    "started-outside": Cause("A list or total is started outside the function"),
    "unfinished": Cause("A branch is left unfinished"),
    "used-after-loop": Cause("A loop's variable is used after the loop"),
    "item-replaced": Cause("A dictionary's entry is replaced"),
    "wrong-item": Cause("A wrong item is put into the result"),
    "wrong-helper": Cause("A helper function gives a wrong result"),
    "stops-short": Cause("The result is right only as far as it goes"),
    "method-hidden": Cause("An attribute has the name of a method"),
    "replaced-twice": Cause("replace changes its own earlier work"),
    "text-and-number": Cause("Two kinds of value are compared"),
}


def title_of(cause: str) -> str:
    """Returns the title for a cause. A declared mistake's title is made from its id."""
    if cause in CAUSES:
        return CAUSES[cause].title
    words = cause if " " in cause else cause.replace("-", " ")
    return words[:1].upper() + words[1:]
