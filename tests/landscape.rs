//! How the land is drawn, and that its look changes no battle.

use bevy::math::Vec3;

use crate::support::{
    Folder, attack, bystander, flag,
    picture::{difference, middle_of},
};

fn field(fields: &str) -> Folder {
    let folder = Folder::new();
    folder.field(fields).scenario(9.0, &[flag("a", "foot", (-150.0, 80.0), "")], &[bystander()]);
    folder
}

fn ground_at(folder: &Folder, place: &str, options: &str) -> Vec3 {
    middle_of(&folder.shot(&format!("--look-at {place} --distance 60 --pitch 85 {options}")), 25.0)
}

#[test]
fn a_season_and_an_hour_change_the_picture_and_not_the_battle() {
    let looks = ["", "season: Autumn", "season: Winter", "hour: 20"].map(|fields| {
        let folder = Folder::new();
        folder.field(fields).scenario(
            9.0,
            &[flag("a", "knights", (-60.0, 60.0), &attack("b"))],
            &[flag("b", "archers", (-30.0, 60.0), "")],
        );
        (ground_at(&folder, "0,0", ""), folder.json("simulate test")["hash"].clone())
    });
    let [summer, autumn, winter, evening] = looks.each_ref().map(|(colour, _)| *colour);
    assert!(autumn.x / autumn.y > summer.x / summer.y + 0.1, "{summer} to {autumn}");
    assert!(winter.min_element() > 170.0, "{winter}");
    assert!(evening.y < summer.y - 8.0 && evening.x / evening.y > summer.x / summer.y, "{summer} to {evening}");
    assert!(looks.iter().all(|(_, hash)| *hash == looks[0].1));
}

#[test]
fn from_above_a_hilltop_is_paler_than_the_plain() {
    let top = ground_at(&field("hills: [(at: (0, 0), radius: 50, height: 6)]"), "0,0", "");
    let plain = ground_at(&field(""), "0,0", "");
    assert!(top.element_sum() > 1.15 * plain.element_sum(), "{top} over {plain}");
}

#[test]
fn a_zones_edge_is_ragged_but_within_a_stride_of_its_rule() {
    let folder = field(r#"farmland: 0, zones: [(terrain: "tar", shape: Rect(at: (50, 0), size: (100, 180)))]"#);
    folder.terrain("tar", r##"colour: "#000000""##);
    // A metre is 370 / 40 pixels, and +x is to the right.
    let picture = folder.shot("--look-at 0,0 --distance 40 --pitch 85 --facing -90");
    let edge = |row| (0..480).find(|column| picture.get_pixel(*column, row)[1] < 80).unwrap() as f32;
    let strays: Vec<_> = (0..270).map(|row| (edge(row) - 240.0) * 41.0 / 370.0).collect();
    let [least, most] = [f32::min, f32::max].map(|pick| strays.iter().copied().reduce(pick).unwrap());
    assert!(least > -1.5 && most < 1.5 && most - least > 0.8, "from {least} to {most} m");
}

#[test]
fn each_overlay_colours_the_ground_that_it_speaks_of_and_no_other() {
    let folder = Folder::new();
    folder
        .terrain("bog", "modifiers: [(stat: Speed, percent: -60)]")
        .unit("bows", r#"extends: "gun", attacks: [(name: "Bow", damage: 1, cooldown: 1, range: 40)]"#);
    folder.field(r#"zones: [(terrain: "bog", shape: Circle(at: (-60, -60), radius: 20))], rocks: [(at: (-70, 30), radius: 9, height: 12)]"#);
    folder.war(
        9.0,
        ("commander: Player", &[flag("a", "bows", (-100.0, 30.0), "")]),
        ("commander: Scripted", &[bystander()]),
    );
    for (overlay, marked, clear) in [
        ("ranges", "-100,0", "-100,-40"),
        ("sight", "-50,30", "-100,0"),
        ("going", "-60,-60", "-100,0"),
        ("morale", "-100,30", "-100,0"),
    ] {
        let change =
            |place| ground_at(&folder, place, &format!("--overlay {overlay}")).distance(ground_at(&folder, place, ""));
        assert!(change(marked) > 12.0 && change(clear) < 2.0, "{overlay}: {} and {}", change(marked), change(clear));
    }
}

#[test]
fn the_ground_is_trampled_where_an_army_has_passed() {
    let folder = Folder::new();
    folder.unit("host", r#"extends: "foot", soldiers: 600, width: 12, speed: 6"#);
    folder.scenario(40.0, &[flag("a", "host", (-60.0, 0.0), "orders: [Move(to: (100, 0))]")], &[bystander()]);
    let [before, after] =
        [0, 30].map(|seconds| folder.shot(&format!("--at {seconds} --look-at 10,0 --distance 40 --pitch 85")));
    assert!(difference(&before, &after) > 2000, "{}", difference(&before, &after));
}
