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
        let (mut items, mut rest) = (Vec::new(), line.chars());
        while rest.any(|each| each == '"') {
            let mut text = String::new();
            while let Some(each) = rest.next().filter(|&each| each != '"') {
                text.push(if each == '\\' { rest.next().unwrap() } else { each });
            }
            items.push(text);
        }
        items
    }
    pub fn matrix(line: &str) -> Vec<Vec<i32>> {
        line.split("],[").filter(|&part| part != "[]").map(list).collect()
    }
    pub fn letters(line: &str) -> Vec<Vec<char>> {
        line.split("],[").filter(|&part| part != "[]").map(|part| strings(part).concat().chars().collect()).collect()
    }

    // Only a string inside a list is quoted.
    pub trait Shown {
        fn shown(&self, is_item: bool) -> String;
    }
    macro_rules! shown_as_debug {
        ($($kind:ty),*) => { $(impl Shown for $kind { fn shown(&self, _: bool) -> String { format!("{:?}", self) } })* };
    }
    shown_as_debug!((), bool, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, f32, f64);
    impl Shown for &str {
        fn shown(&self, is_item: bool) -> String {
            if is_item { format!("{:?}", self) } else { self.to_string() }
        }
    }
    impl Shown for char {
        fn shown(&self, is_item: bool) -> String { self.to_string().shown(is_item) }
    }
    impl Shown for String {
        fn shown(&self, is_item: bool) -> String { self.as_str().shown(is_item) }
    }
    impl<Item: Shown> Shown for Vec<Item> {
        fn shown(&self, _: bool) -> String {
            format!("[{}]", self.iter().map(|item| item.shown(true)).collect::<Vec<_>>().join(","))
        }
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
        writeln!(answers, "{}", mazefuzz::Shown::shown(&{callee}({arguments}), false)).unwrap();
    }
}
