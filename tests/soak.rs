//! A slice of `flagfall soak`.

use crate::support::{Folder, number};

#[test]
fn generated_battles_under_commands_by_lot_have_no_fault() {
    let soaked = Folder::empty().json("soak --runs 150");
    assert_eq!((soaked["faults"].to_string(), &soaked["battles"]), ("[]".into(), &150.into()));
    assert!(number(&soaked["with_soldiers"]) > 20.0 && number(&soaked["commands"]) > 3000.0, "{soaked}");
}
