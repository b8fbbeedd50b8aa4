"""The grader's side of the sandbox: it starts workers, and watches them."""
