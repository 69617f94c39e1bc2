use super::firings;
use crate::support::{Folder, bystander, flag};

#[test]
fn a_scenario_and_a_battlefield_extend_others_and_a_recording_keeps_their_parents() {
    let folder = Folder::new();
    let walker = flag("walker", "foot", (-100.0, 0.0), "orders: [Move(to: (100, 0))]");
    folder.scenario(10.0, &[walker], &[bystander()]).with(r#"triggers: [(id: "old", when: Time(1))]"#);
    let marsh = r#"(terrain: "marsh", shape: Rect(at: (0, 0), size: (400, 200)))"#;
    folder.data("assets/battlefields", "wet", &format!(r#"extends: "plain", add_zones: [{marsh}]"#));
    folder.data(
        "assets/scenarios",
        "child",
        r#"extends: "test", battlefield: "wet", add_triggers: [(id: "new", when: Time(2))]"#,
    );
    folder.data("assets/scenarios", "grandchild", r#"extends: "child", time_limit: 20"#);

    let fought = folder.simulate("grandchild --record battle.flagfall");
    assert_eq!((firings(&fought, "old"), firings(&fought, "new")), (vec![1.0], vec![2.0]));
    assert_eq!(
        fought.at("walker").x.round(),
        folder.simulate("test").at("walker").x.round(),
        "half as fast for twice as long"
    );
    std::fs::remove_dir_all(folder.path("assets")).unwrap();
    assert_eq!(folder.json("simulate battle.flagfall"), fought.result);
}
