{solution}

#[allow(dead_code)]
mod mazefuzz {
    pub fn rows(lines: &[&str]) -> Vec<String> {
        lines.iter().map(|line| line.to_string()).collect()
    }
    pub fn number(line: &str) -> i32 {
        line.trim_matches(|each| "[] ".contains(each)).parse().unwrap()
    }
    pub fn list(line: &str) -> Vec<i32> {
        line.split(',').filter(|part| part.contains(char::is_numeric)).map(number).collect()
    }
    pub fn strings(line: &str) -> Vec<String> {
        line.split('"').skip(1).step_by(2).map(String::from).collect()
    }
    pub fn matrix(line: &str) -> Vec<Vec<i32>> {
        line.split("],[").filter(|&part| part != "[]").map(list).collect()
    }
    pub fn letters(line: &str) -> Vec<Vec<char>> {
        line.split("],[").filter(|&part| part != "[]").map(|part| strings(part).concat().chars().collect()).collect()
    }
}

// Runs a bare `impl Solution`. Every call is in one process, as on LeetCode. A blank line ends each call's arguments.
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
    for call in text.split("\n\n") {
        let lines = &call.lines().collect::<Vec<_>>();
        let shown = format!("{:?}", {callee}({arguments}));
        let shown = if shown.contains('"') { shown } else { shown.replace('\'', "\"") }; // JSON quotes a char as a string.
        writeln!(answers, "{}", shown.trim_matches('"').replace(", ", ",")).unwrap();
    }
}
