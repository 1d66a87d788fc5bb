// Correct: Dijkstra over (cell, key held).
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let (w, cells) = (words[2].len(), words[2..].concat().into_bytes());
    let mut done = vec![[false; 2]; cells.len()];
    let mut heap = BinaryHeap::from([Reverse((0, cells.iter().position(|&c| c == b'S').unwrap(), false))]);
    while let Some(Reverse((steps, at, key))) = heap.pop() {
        if cells[at] == b'E' {
            return println!("{steps}");
        }
        if std::mem::replace(&mut done[at][key as usize], true) {
            continue;
        }
        for next in [at + 1, at + w, at - 1, at - w] {
            if cells[next] != b'W' && (cells[next] != b'D' || key) {
                heap.push(Reverse((steps + 1, next, key || cells[next] == b'K')));
            }
        }
    }
    println!("-1");
}
