//! The manual's tutorial works as it is written, and its links lead somewhere.

use std::{fs, path::PathBuf};

use crate::support::{Folder, checkout, files_under};

/// An `sh` block is run, a `ron` block that starts with a path in a comment is saved there, and a `text` block is part
/// of what the last command said.
#[test]
fn the_tutorial_ends_in_a_balanced_unit() {
    let (folder, tutorial) = (Folder::empty(), fs::read_to_string(checkout("docs/designing.md")).unwrap());
    let (mut here, mut said, mut commands) = (PathBuf::from(folder.root()), String::new(), 0);
    for (kind, block) in tutorial.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        match kind {
            "ron" => fs::write(here.join(block.lines().next().unwrap().trim_start_matches("// ")), block).unwrap(),
            "text" => block.lines().for_each(|line| assert!(said.contains(line.trim()), "wanted `{line}` in\n{said}")),
            _ => {
                for (line, remark) in block.lines().map(|line| line.split_once('#').unwrap_or((line, ""))) {
                    let (program, arguments) = line.trim().split_once(' ').unwrap();
                    if program == "cd" {
                        here.push(arguments);
                        continue;
                    }
                    // The window is tried elsewhere. Here it is enough that the battle can be fought.
                    let output = folder
                        .command(&arguments.replace("play proving", "simulate proving").replace('\'', ""))
                        .current_dir(&here)
                        .output()
                        .unwrap();
                    said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
                    assert_eq!(output.status.success(), !remark.contains("fails"), "`{line}` said\n{said}");
                    commands += 1;
                }
            }
        }
    }
    assert!(commands > 8 && said.contains("expectations held"), "{said}");
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let pages = files_under(&checkout("docs")).into_iter().chain([checkout("README.md")]);
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{} links to {link}", page.display());
            let anchor = |line: &str| {
                line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-").replace([',', '`', '\''], "")
            };
            let has_heading = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(heading.is_empty() || has_heading(), "{} links to {link}", page.display());
        }
    }
}
