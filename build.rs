//! `include_dir` does not notice changed files, so the embedded folders are named here.

fn main() {
    println!("cargo::rerun-if-changed=units");
    println!("cargo::rerun-if-changed=assets");
}
