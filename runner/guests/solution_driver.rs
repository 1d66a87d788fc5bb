{solution}

// Runs a bare `impl Solution`. Every call is in one process, as on LeetCode. A blank line ends each maze.
fn main() {
    use std::io::{Read as _, Write as _};
    use std::os::unix::io::FromRawFd as _;
    extern "C" {
        fn dup(from: i32) -> i32;
        fn dup2(from: i32, to: i32) -> i32;
    }
    let mut answers = unsafe { std::fs::File::from_raw_fd(dup(1)) };
    unsafe { dup2(2, 1) }; // What it prints is debugging.
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    for maze in text.split("\n\n") {
        let answer = {class}::{method}(maze.split_whitespace().map(String::from).collect());
        writeln!(answers, "{}", answer).unwrap();
    }
}
