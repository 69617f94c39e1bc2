//! What is thrown, left lying and cast, and the camera that finds it.

use flagfall::AnimatorState;

use crate::support::{
    Folder, Live, attack, bystander, flag,
    picture::{Team, difference, pixels_of},
};

fn charge(target: &str, orders: &str) -> Folder {
    let folder = Folder::new();
    folder.unit("immortals", &format!(r#"extends: "{target}", health: 1000000"#));
    let red = [flag("a", "knights", (-60.0, 0.0), r#"orders: [Run, Attack(target: "b")]"#)];
    let blue = [flag("b", "immortals", (0.0, 0.0), &format!("facing: 180, orders: [{orders}]"))];
    folder.war(30.0, ("commander: Scripted", &red), ("commander: Scripted", &blue));
    folder
}

#[test]
fn horses_rear_only_on_those_who_are_braced() {
    let most_rearing = |orders| {
        let mut live = Live::with_crowd(&charge("spearmen", orders));
        let rearing = (0..300).map(|_| {
            live.tick(1);
            live.soldiers().iter().filter(|soldier| soldier.state == AnimatorState::Rear).count()
        });
        rearing.max().unwrap()
    };
    assert!(most_rearing("Brace") >= 4);
    assert_eq!(most_rearing("Hold"), 0);
}

#[test]
fn a_charge_throws_the_living_and_they_come_back_to_their_ranks() {
    let folder = charge("swordsmen", "Hold");
    let fought = folder.simulate("test");
    let struck = fought.when("charged", "a");
    assert_eq!(fought.living("b"), 50.0);
    // From above, with +x to the right.
    let rearmost = |seconds: f64| {
        let picture = folder.shot(&format!("--at {seconds} --look-at 2,0 --distance 30 --pitch 85 --facing -90"));
        pixels_of(&picture, Team::Blue).iter().map(|pixel| pixel.x).fold(0.0, f32::max)
    };
    let [before, thrown, after] = [-1.0, 2.0, 12.0].map(|later| rearmost(struck + later));
    assert!(thrown > before + 25.0 && after < thrown - 15.0, "{before}, {thrown}, {after}");
}

#[test]
fn each_look_of_an_ability_is_its_own() {
    let pictures = ["Unseen", "Sparks", "Ring", "Lightning", "Flames", "Rays", "Mist"].map(|look| {
        let folder = Folder::new();
        folder.data(
            "assets/abilities",
            "spell",
            &format!("target: Enemy, range: 90, cooldown: 60, casting_time: 1, damage: 1, look: {look}"),
        );
        folder.unit("wizards", r#"extends: "post", abilities: ["spell"]"#);
        let caster = flag("a", "wizards", (-80.0, 0.0), r#"orders: [Cast(ability: "spell", target: "b")]"#);
        folder.scenario(9.0, &[caster], &[flag("b", "post", (0.0, 0.0), "")]);
        let cast = folder.simulate("test").when("cast", "a");
        (look, folder.shot(&format!("--at {} --look-at 0,0 --distance 20", cast + 0.3)))
    });
    for (index, (look, picture)) in pictures.iter().enumerate() {
        for (other, earlier) in &pictures[..index] {
            assert!(difference(picture, earlier) > 60, "{look} and {other}");
        }
    }
}

#[test]
fn the_director_leaves_an_idle_host_for_a_small_fight() {
    let folder = Folder::new();
    let red = [flag("idle", "post", (-150.0, -60.0), "soldiers: 400"), flag("a", "foot", (120.0, 60.0), &attack("b"))];
    folder.scenario(20.0, &red, &[flag("b", "post", (128.0, 60.0), ""), bystander()]);
    let blue = |options| pixels_of(&folder.shot(options), Team::Blue).len();
    assert!(blue("--at 8 --director") > 300 + 5 * blue("--at 8"));
}

#[test]
fn in_a_recording_the_fallen_lie_where_they_fell_long_before() {
    let folder = Folder::new();
    folder.unit("mark", r#"extends: "post", soldiers: 60, health: 2"#);
    folder.scenario(70.0, &[flag("a", "gun", (-80.0, 0.0), "")], &[flag("b", "mark", (0.0, 0.0), ""), bystander()]);
    folder.stdout("simulate test --record fought.flagfall");
    let view = "--at 60 --look-at 0,0 --distance 22 --size 480x270 --quality low --no-hud --out shot.png";
    let [live, recorded] = ["test", "fought.flagfall"].map(|subject| {
        folder.stdout(&format!("shot {subject} {view}"));
        let picture = image::open(folder.path("shot.png")).unwrap().to_rgb8();
        picture.pixels().filter(|pixel| pixel[2] > pixel[1] && pixel[2] > pixel[0] + 30).count() as f32
    });
    assert!(live > 500.0 && (0.6..1.6).contains(&(recorded / live)), "{recorded} of {live}");
}
