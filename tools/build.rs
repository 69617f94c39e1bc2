//! Sums up the sources that a battle rests on, so that two builds can tell whether they would agree.

use std::{fs, path::Path};

/// Every module below the window, the shipped data, and the versions of the libraries.
const SOURCES: [&str; 12] = [
    "Cargo.lock",
    "assets",
    "units",
    "src/ai",
    "src/battle",
    "src/campaign",
    "src/defs",
    "src/field",
    "src/files",
    "src/net",
    "src/record",
    "src/setup",
];

/// FNV-1a. Git may write other line endings on Windows, so carriage returns do not count.
fn add(hash: u64, path: &Path) -> u64 {
    let Ok(entries) = fs::read_dir(path) else {
        let bytes = fs::read(path).unwrap_or_default().into_iter().filter(|byte| *byte != b'\r');
        return bytes.fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    };
    let is_shown = |entry: &fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let mut paths: Vec<_> = entries.flatten().filter(is_shown).map(|entry| entry.path()).collect();
    paths.sort();
    paths.iter().fold(hash, |hash, path| add(hash, path))
}

fn main() {
    SOURCES.iter().for_each(|path| println!("cargo::rerun-if-changed={path}"));
    let hash = SOURCES.iter().fold(0xcbf2_9ce4_8422_2325, |hash, path| add(hash, Path::new(path)));
    println!("cargo::rustc-env=FLAGFALL_BUILD={hash:016x}");
}
