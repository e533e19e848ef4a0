// A Battleship bot to start from. It reads a request on each line, and prints an answer on one line.
//
// Measure it:  battleship arena starter.rs
use std::hash::{BuildHasher, Hasher};

/// How much to want an untried cell. Change this first.
fn score(grid: &[&str], row: usize, col: usize) -> u64 {
    let is_hit = |r: usize, c: usize| grid.get(r).and_then(|line| line.as_bytes().get(c)) == Some(&b'X');
    let (above, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
    let beside_a_hit = is_hit(above, col) || is_hit(row + 1, col) || is_hit(row, left) || is_hit(row, col + 1);
    let on_the_checkerboard = (row + col) % 2 == 0; // A ship of two cells or more cannot hide from every other cell.
    // The standard library has no dice, but each new hasher starts from a random number.
    let chance = std::collections::hash_map::RandomState::new().build_hasher().finish() % 1000;
    10_000 * beside_a_hit as u64 + 1000 * on_the_checkerboard as u64 + chance
}

/// A request is JSON with no spaces, so a field can be found by its text. Only "fire" has a grid.
fn fire(request: &str) -> Option<String> {
    let field = |start: &str, end: &str| request.split(start).nth(1)?.split(end).next();
    // The grid has a string for each row: ~ untried, X hit, - miss, . known water, ? fired at but not told.
    let grid: Vec<&str> = field("\"grid\":[\"", "\"]")?.split("\",\"").collect();
    let count: usize = field("\"count\":", ",")?.parse().ok()?;
    let mut untried = Vec::new();
    for (row, line) in grid.iter().enumerate() {
        untried.extend(line.match_indices('~').map(|(col, _)| (score(&grid, row, col), row, col as u8)));
    }
    untried.sort();
    Some(untried.iter().rev().take(count).map(|(_, row, col)| format!("{}{} ", (b'A' + col) as char, row + 1)).collect())
}

fn main() {
    for request in std::io::stdin().lines() {
        // Standard output is for answers alone. To debug, use eprintln!.
        println!("{}", fire(&request.unwrap()).unwrap_or("random".to_string()));
    }
}
