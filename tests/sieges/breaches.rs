//! Battering walls and gates.

use super::{height, orders, rampart};
use crate::support::{Live, assert_near, bystander, flag, number, point};

const BATTER: &str = "Batter(at: (0, -20))";

#[test]
fn a_stretch_falls_kills_those_on_it_and_lets_anyone_through_at_once() {
    let red = [
        flag("engine", "catapults", (-100.0, -20.0), &orders(BATTER)),
        flag("horse", "horse", (-40.0, 10.0), &orders("Wait(seconds: 40), Move(to: (40, 10))")),
    ];
    let blue = [flag("on_it", "post", (0.0, -20.0), "soldiers: 90"), flag("beside", "post", (0.0, 20.0), "")];
    let fought = rampart("").fight(150.0, &red, &blue);
    let [breach] = fought.events_of("breach")[..] else { panic!("{:?}", fought.events_of("breach")) };
    let at = point(&breach["at"]);
    assert!(at.x == 0.0 && (at.y + 20.0).abs() <= 5.0 && number(&breach["time"]) < 40.0, "{breach}");
    assert!(fought.total("wall_struck", "damage") >= 1000.0);
    let stood_on_it = fought.soldiers("on_it")[0].iter().filter(|place| (place.y - at.y).abs() < 5.0).count();
    assert!(stood_on_it > 20);
    assert_near(fought.living("on_it"), 90.0 - stood_on_it as f64, 2.0);
    assert_eq!((fought.living("beside"), height(&fought, "beside"), height(&fought, "on_it")), (20.0, 7.0, 7.0));

    let through = fought.path("horse").into_iter().find(|place| place.x > 0.0).unwrap();
    assert!((through.y - at.y).abs() < 5.0 && fought.at("horse").x > 39.0);
    let pace = |inside: bool| {
        let path = fought.path("horse");
        path.windows(2)
            .filter(|pair| (pair[0].x.abs() < 1.5) == inside)
            .map(|pair| pair[0].distance(pair[1]))
            .fold(0.0, f64::max)
    };
    assert!(pace(true) < 0.85 * pace(false), "rubble is rough going");
    assert!(fought.events_of("order_failed").is_empty());
}

#[test]
fn only_heavy_blows_hurt_a_wall_and_none_one_with_no_health() {
    for (unit, breaks) in [("giant", true), ("ram", true), ("swordsmen", false), ("crossbowmen", false)] {
        let red = [flag("a", unit, (-30.0, -20.0), &orders(BATTER))];
        let fought = rampart("")
            .war(120.0, ("commander: Scripted", &red), ("commander: Scripted", &[bystander()]))
            .simulate("test");
        assert_eq!(fought.events_of("breach").len(), usize::from(breaks), "{unit}");
        assert!(breaks || fought.failure("a") == "it has nothing that can hurt the wall");
    }
    let folder = rampart("");
    folder.field("walls: [(points: [(0, -110), (0, 110)], walkway: true)]");
    let fought = folder.fight(5.0, &[flag("a", "giant", (-30.0, -20.0), &orders(BATTER))], &[bystander()]);
    assert_eq!(fought.failure("a"), "that wall cannot be broken");
}

#[test]
fn a_ram_breaks_a_gate_under_arrows_that_drive_off_axemen() {
    for (unit, breaks) in [("ram", true), ("axemen", false)] {
        let red = [flag("a", unit, (-60.0, 0.0), &orders("Batter(at: (0, 0))"))];
        let blue = [-18.0, 18.0, 45.0].map(|z| flag(&format!("b{z}"), "archers", (0.0, z), "facing: 180"));
        let folder = rampart(r#"gates: [(id: "gate", at: (0, 0), health: 9000, armour: 4)]"#);
        let fought = folder.war(200.0, ("commander: Scripted", &red), ("commander: Scripted", &blue)).simulate("test");
        assert_eq!(fought.events_of("gate").len(), usize::from(breaks), "{unit}");
    }
}

#[test]
fn a_recording_that_is_stopped_on_the_ladders_or_as_the_wall_falls_resumes_to_the_same_end() {
    let folder = rampart("");
    let red = [
        flag("engine", "catapults", (-100.0, -20.0), &orders(BATTER)),
        flag("a", "foot", (-20.0, 50.0), &orders("Climb(at: (0, 50))")),
    ];
    let whole = folder.fight(90.0, &red, &[flag("b", "post", (0.0, -20.0), "soldiers: 90")]);
    let falls = number(&whole.events_of("breach")[0]["time"]);
    for stop in [falls - 0.5, falls + 0.05, whole.when("climbing", "a") + 12.0] {
        folder.stdout(&format!("simulate test --until {stop} --record part.flagfall"));
        assert_eq!(folder.json("simulate part.flagfall")["hash"], whole.result["hash"], "from {stop}");
    }
}

#[test]
fn a_breach_outlasts_a_reload_unless_the_wall_is_built_anew() {
    let folder = rampart("");
    let red = [flag("engine", "catapults", (-100.0, -20.0), &orders(BATTER)), flag("a", "foot", (-20.0, -20.0), "")];
    let mut live = Live::begin(folder.scenario(900.0, &red, &[bystander()]));
    live.tick(800);
    let crosses = |live: &mut Live, x: f32| {
        let order = flagfall::Order::Move(flagfall::March::to([x, -20.0].into()));
        live.send(flagfall::Command::Order { flag: live.flags()[1].id(), order });
        live.tick(900);
        live.flags()[1].at().x * x > 0.0 && live.flags()[1].at().x.abs() > 19.0
    };
    folder.unit("horse", r#"extends: "foot", speed: 5"#);
    live.reload(&folder).unwrap();
    assert!(crosses(&mut live, 20.0));
    folder.field("walls: [(points: [(0, -110), (0, 110)], height: 9, walkway: true, health: 1000)]");
    live.reload(&folder).unwrap();
    assert!(!crosses(&mut live, -20.0));
}
