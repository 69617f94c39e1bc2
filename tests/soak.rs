//! A slice of `flagfall soak`.

use crate::support::{Folder, number};

#[test]
fn generated_battles_under_commands_by_lot_have_no_fault() {
    let soaked = Folder::empty().json("soak --runs 150");
    assert_eq!((soaked["faults"].to_string(), &soaked["battles"]), ("[]".into(), &150.into()));
    assert!(number(&soaked["with_soldiers"]) > 20.0 && number(&soaked["commands"]) > 3000.0, "{soaked}");
}

#[test]
fn no_reader_panics_at_mangled_input() {
    let template = cfg!(feature = "client").then_some(("template", 100_000));
    for (reader, runs) in [("dice", 100_000), ("recording", 150)].into_iter().chain(template) {
        let fuzzed = Folder::empty().json(&format!("soak --fuzz {reader} --runs {runs}"));
        assert!(
            fuzzed["fault"].is_null() && fuzzed["inputs"] == runs && number(&fuzzed["answers"]) > 5.0,
            "{reader}: {fuzzed}"
        );
    }
}
