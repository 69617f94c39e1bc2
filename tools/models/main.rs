//! Writes the shipped models to `assets/models/`. With `--check`, it only says whether they are current.

mod foot;
mod glb;
mod horse;
mod man;
mod pose;
mod props;
mod rig;

use std::{fs, io, path::Path, process::ExitCode};

fn main() -> io::Result<ExitCode> {
    let only_check = std::env::args().any(|argument| argument == "--check");
    let models = [
        ("swordsman", foot::swordsman()),
        ("spearman", foot::spearman()),
        ("archer", foot::archer()),
        ("horseman", horse::horseman()),
        ("banner", props::banner()),
        ("arrow", props::arrow()),
        ("pine", props::pine()),
        ("oak", props::oak()),
        ("reeds", props::reeds()),
        ("tuft", props::tuft()),
        ("rock", props::rock()),
        ("ring", props::ring()),
        ("chevron", props::chevron()),
    ];
    let mut status = ExitCode::SUCCESS;
    for (name, rig) in models {
        let path = Path::new("assets/models").join(name).with_extension("glb");
        let bytes = glb::encode(&rig);
        if !only_check {
            fs::write(&path, bytes)?;
            println!("{}: {} triangles", path.display(), rig.triangles.len());
        } else if fs::read(&path).ok() != Some(bytes) {
            eprintln!("{} is out of date: run `cargo run --example models`", path.display());
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
