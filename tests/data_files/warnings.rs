//! What can never take effect, or is plainly in the wrong unit, is warned of. Its sound look-alikes are not.

use super::assert_cases;
use crate::support::Folder;

#[track_caller]
fn assert_warnings(kind: &str, template: &str, cases: &[(&str, &str)]) {
    assert_cases(&Folder::new(), "warning", kind, template, cases);
}

#[test]
fn units() {
    let cases = [
        ("speed: ¦15", "unit of speed"),
        ("speed: 15, keywords: [\"Cavalry\"]", ""),
        ("spacing: ¦80", "centimetres"),
        ("stamina: ¦0.8", "a share"),
        ("morale: ¦0.7", "a share"),
        ("morale: ¦0", "routs at once"),
        ("accuracy: ¦0.75", "a chance"),
        ("defence: ¦75", "a percentage"),
        ("health: ¦1.600", "did you mean 1600?"),
        ("width: ¦80", "more than its 60 soldiers"),
        ("health: 1.6, morale: 1000, stamina: 100000, defence: 1000, soldiers: 3", ""),
        (r#"resistances: {"Fire": ¦50}"#, "a percentage"),
        (r#"resistances: {"Fire": ¦-25}"#, "a percentage"),
        (r#"resistances: {¦"True": 0.5}"#, "ignores resistance"),
        (r#"resistances: {"Fire": 4, "Cold": -1, "Acid": 0}"#, ""),
        (r#"resources: [¦(name: "Mana", most: 9)]"#, "costs any Mana"),
        (r#"supplies: [¦(name: "Ale")]"#, "does nothing"),
        (r#"supplies: [(name: "Ale", heal: 5, uses: ¦0)]"#, "never used"),
        (r#"supplies: [(name: "Ale", heal: 5, below: ¦0)]"#, "never used"),
        (r#"supplies: [(name: "Ale", heal: ¦0.25)]"#, "a share"),
        (r#"supplies: [(name: "Ale", heal: ¦2000)]"#, "whole Flag"),
        (r#"expectations: [Beats(unit: "trolls"), ¦LosesTo(unit: "trolls")]"#, "cannot both"),
        (r#"expectations: [Beats(unit: "trolls"), LosesTo(unit: "trolls", equal_cost: false)]"#, ""),
    ];
    assert_warnings("units", r#"(extends: "spearmen", @)"#, &cases);
}

#[test]
fn attacks() {
    let cases = [
        ("damage: 5, cooldown: 1, status_chance: ¦0.2", "without a `status`"),
        (r#"damage: 5, cooldown: 1, status: "stun", status_chance: ¦0"#, "never given"),
        ("damage: 5, cooldown: 1, spares_friends: ¦true", "without an `area`"),
        ("damage: 5, cooldown: 1, on_the_move: ¦true", "without a `range`"),
        ("damage: 5, cooldown: 1, on_the_move: false, ammo: 1", ""),
        ("damage: 5, cooldown: 1, ammo: ¦0", "never made"),
        ("damage: 5, cooldown: 1, range: ¦2", "never made in melee"),
        ("damage: 5, cooldown: 1, range: ¦8000", "centimetres"),
        ("damage: 5, cooldown: ¦1500", "did you mean 1.5?"),
        ("damage: 5, cooldown: ¦500", "did you mean 0.5?"),
        ("damage: 5, cooldown: 9999", ""),
        ("damage: ¦0, cooldown: 1", "never above 0"),
        (r#"damage: ¦"1d4-4", cooldown: 1"#, "never above 0"),
        (r#"damage: 0, cooldown: 1, status: "stun""#, ""),
        (r#"damage: 5, cooldown: 1, keywords: [¦"Missile"]"#, "is a melee attack"),
        (r#"damage: 5, cooldown: 1, damage_type: ¦"Piercing""#, "`pierce`?"),
        (r#"damage: 5, cooldown: 1, damage_type: ¦"Magical""#, "`magic`?"),
        (r#"damage: 5, cooldown: 1, damage_type: ¦"Fier""#, "`fire`?"),
        (r#"damage: 5, cooldown: 1, damage_type: "Gold""#, ""),
    ];
    assert_warnings("units", r#"(extends: "spearmen", attacks: [(name: "A", @)])"#, &cases);
}

#[test]
fn modifiers() {
    let cases = [
        ("(stat: DamageDealt, percent: ¦0.5)", "a multiplier"),
        ("(stat: DamageDealt, percent: ¦1.5)", "a multiplier"),
        ("(stat: DamageTaken, percent: ¦-150)", "more than all"),
        (r#"(stat: Speed, percent: -150, only: "Bloodied")"#, ""),
        ("¦(stat: Speed, percent: 0)", "does nothing"),
        ("(stat: AttackSpeed, add: ¦25)", "`percent`?"),
        ("(stat: Speed, add: ¦20)", "`percent`?"),
        ("(stat: ¦Range, percent: 20)", "no ranged attack"),
        ("(stat: ¦Armour, percent: 50)", "`add`?"),
        (r#"(stat: DamageDealt, add: 1, only: ¦"Cavalry")"#, "this unit never has `Cavalry`"),
        (r#"(stat: DamageDealt, add: 1, only: ¦"Ranged")"#, "this unit never has `Ranged`"),
        (r#"(stat: DamageDealt, add: 1, only: ¦Not("Infantry"))"#, "always has"),
        (r#"(stat: DamageDealt, add: 1, only: Any(["Cavalry", "Berserk", "Ambidextrous"]))"#, ""),
        (r#"(stat: DamageDealt, add: 1, only: Not("Shield"))"#, ""),
        (r#"(stat: DamageDealt, add: 1, against: ¦"Flank")"#, "only while it makes an attack"),
        (r#"(stat: DamageTaken, add: 1, only: ¦"Fire")"#, "only while it makes an attack"),
        (r#"(stat: DamageTaken, add: 1, against: ¦All(["Melee", "Ranged"]))"#, "both `Melee` and `Ranged`"),
        (r#"(stat: DamageTaken, add: 1, against: ¦All(["Flank", "Rear"]))"#, "`Any([..])`"),
        (r#"(stat: DamageDealt, add: 1, against: ¦All(["Cavalry", "Monster"]))"#, "`Any([..])`"),
        (r#"(stat: DamageTaken, add: 1, against: All(["Cavalry", "Archer", "Missile", "Rear", "Poison"]))"#, ""),
        (r#"(stat: Speed, add: 1, only: ¦All(["Moving", Not("Moving")]))"#, "contradicts"),
        (r#"(stat: Speed, add: 1, only: All(["Tired", Not("Tired")]))"#, ""),
        (r#"(stat: Speed, add: 1, only: ¦All(["Wedge", "Square"]))"#, "both"),
        (r#"(stat: Speed, add: 1, terrain: ¦All(["forest", "marsh"]))"#, "both"),
        (r#"(stat: Speed, add: 1, terrain: ¦"river")"#, "can stand"),
        (r#"(stat: Morale, add: 9, against: ¦"Undead")"#, "no opponent"),
        (r#"(stat: StatusDuration, percent: -50, against: ¦"Fire")"#, "no status has"),
        (r#"(stat: StatusDuration, percent: -50, against: "Fear")"#, ""),
    ];
    assert_warnings("units", r#"(extends: "spearmen", armour: 0, modifiers: [@])"#, &cases);
}

#[test]
fn a_parent_may_hold_what_only_its_heirs_use() {
    let folder = Folder::new();
    let modifiers = r#"modifiers: [(stat: Speed, add: 1, only: "Cavalry"), (stat: Range, add: 5)]"#;
    folder.unit("parent", &format!(r#"extends: "foot", resources: [(name: "Mana", most: 90)], {modifiers}"#));
    assert!(folder.failure("check --strict").contains("3 warnings"));
    let bow = r#"attacks: [(name: "Bow", damage: 1, cooldown: 1, range: 50)]"#;
    folder.unit("heir", &format!(r#"extends: "parent", keywords: ["Cavalry"], abilities: ["mend"], {bow}"#));
    folder.stdout("check --strict");
}

#[test]
fn abilities() {
    let cases = [
        (r#"target: Enemy, damage: 5, missile: ¦"bolt""#, "only 1 m"),
        (r#"target: Enemy, aura: ¦true, status: "afraid""#, "only 1 m"),
        (r#"target: Enemy, aura: true, range: 1, status: "afraid""#, ""),
        (r#"target: Caster, range: ¦20, status: "inspired""#, "`target: Caster`"),
        ("target: Caster, aura: true, heal: 5, casting_time: ¦2", "on an aura"),
        ("target: Caster, aura: true, heal: 5, automatic: ¦true", "on an aura"),
        ("target: Caster, heal: 5, casting_time: ¦2000", "milliseconds"),
        (r#"target: Caster, heal: 5, resource: ¦"Faith""#, "without a `cost`"),
        (r#"target: Caster, heal: 5, damage_type: ¦"Fire""#, "without `damage`"),
        ("target: Caster, heal: ¦0.5", "a share"),
        ("target: Enemy, range: 9, damage: 5, spares_friends: ¦true", "without an `area`"),
        ("target: Enemy, range: 9, damage: 5, heal: ¦5", "helps the enemy"),
        ("target: Friend, range: 9, damage: ¦5", "its own side"),
        ("target: Caster, damage: ¦5", "hurts no enemy"),
        (r#"target: Caster, damage: 5, area: 9, spares_friends: true, only_on: "Undead""#, ""),
        (r#"target: Caster, summon: (unit: "foot", lasts: ¦0)"#, "crumbles"),
        (r#"target: Friend, range: 9, cures: [¦"Fire"]"#, "no status has"),
        (r#"target: Enemy, range: 9, damage: 5, only_on: ¦All(["Undead", "Engine"])"#, "both"),
    ];
    assert_warnings("assets/abilities", r#"(name: "A", cooldown: 5, @)"#, &cases);
}

#[test]
fn statuses() {
    let cases = [
        ("(name: \"A\", duration: ¦5000, stuns: true)", "did you mean 5?"),
        ("(name: \"A\", duration: 9999, stuns: true)", ""),
        ("¦(name: \"A\", duration: 5)", "does nothing"),
        ("(name: \"A\", duration: 5, keywords: [\"Fear\"])", ""),
        ("(name: \"A\", duration: 5, damage: 1, most_stacks: ¦3)", "`stacking: Intensify`"),
        ("(name: \"A\", duration: 5, damage: 1, stacking: Intensify, most_stacks: ¦1)", "never intensifies"),
        ("(name: \"A\", duration: 5, stuns: true, stacking: ¦Intensify)", "no effect"),
        ("(name: \"A\", duration: 5, damage: 1, fades: ¦true)", "without `modifiers`"),
        ("(name: \"A\", duration: 5, stuns: true, every: ¦2)", "without `damage` or `heal`"),
        ("(name: \"A\", duration: 5, stuns: true, damage_type: ¦\"Fire\")", "without `damage`"),
        ("(extends: \"poison\", stacking: Refresh, damage: None)", ""),
    ];
    assert_warnings("assets/statuses", "@", &cases);
}

#[test]
fn terrain_stances_formations_and_missiles() {
    let terrain = [
        ("passable: false, conceals: ¦true", "not `passable`"),
        ("passable: false, modifiers: ¦[(stat: Speed, percent: -50)]", "not `passable`"),
        ("modifiers: [¦(stat: Speed, percent: -100)]", "never leave"),
        (r#"modifiers: [(stat: Speed, percent: -9, terrain: ¦"marsh")]"#, "this ground never has"),
    ];
    let stances = [("aggro: ¦50", "cut short"), ("aggro: 50, leash: 50", "")];
    let formations = [
        ("width: ¦20", "a number of soldiers"),
        (r#"only_for: ¦"Braced""#, "no unit has"),
        (r#"only_for: "Shield", width: 2"#, ""),
    ];
    let named = r#"(name: "A", @)"#;
    assert_warnings("assets/terrain", named, &terrain);
    assert_warnings("assets/stances", named, &stances);
    assert_warnings("assets/formations", named, &formations);
    assert_warnings("assets/missiles", "(speed: 20, @)", &[("spin: ¦90", "degrees")]);
}

#[test]
fn rules() {
    let cases = [
        ("critical: ¦DoubleTotal", "`hit: D20`"),
        (r#"modifiers: [(stat: Speed, add: 1, only: ¦"Charging")]"#, "`charges: ()`"),
        (r#"charges: (), modifiers: [(stat: Speed, add: 1, only: "Charging")]"#, ""),
        ("modifiers: [(stat: ¦Sight, percent: -50)]", "`sight: ()`"),
        ("modifiers: [(stat: ¦Accuracy, add: 2)]", "`hit: D20`"),
        ("morale: ¦()", "no `Morale` modifier"),
        ("charges: ¦(within: 5)", "never charged"),
        ("flanking: (front: ¦2.1)", "radians"),
        ("high_ground: (slope: ¦10)", "degrees"),
        ("regeneration: (health: ¦5)", "a percentage"),
        ("wounds: (chance: ¦0)", "ever wounded"),
        ("fatigue: ¦(running: 0, fighting: 0)", "ever tires"),
        ("hiding: (surprise: ¦3000)", "milliseconds"),
        (r#"extends: "standard", morale: (wavers_below: ¦0.2)"#, "a share"),
        (r#"extends: "standard", morale: None, charges: None, hit: Always"#, ""),
    ];
    assert_warnings("assets/rules", r#"(name: "A", @)"#, &cases);
}

#[test]
fn campaigns_and_their_parts() {
    let way = r#"(name: "B")"#;
    let ways = format!(r#"ways: [(name: "A", danger: ¦25), {way}]"#);
    let foes = r#"foes: [(name: "A", units: ["foot"]), (name: "B", units: ["gun"], from: ¦10)]"#;
    let bare = format!(r#"loot: (), stages: [(points: 9, gear: ¦0.5)], ways: [(name: "A"), {way}]"#);
    let campaigns = [
        ("hire: ¦120", "gold or a percentage"),
        ("renown: ¦50", "a percentage"),
        ("time_limit: ¦15", "did you mean 900?"),
        (r#"loot: ¦(lasts: 2, items: ["maces"])"#, "gone before"),
        (r#"loot: (items: ["maces", ¦"maces"])"#, "twice as often"),
        (r#"last_foe: (name: "A", units: ["foot", "foot"], from: ¦3)"#, "last stage"),
        (&ways, "a percentage"),
        (foes, "never met"),
        (r#"battles: [(kind: Ambush, from: 3, until: ¦2)]"#, "never met"),
        (r#"most_flags: 1, flags: ["foot", ¦"gun"]"#, "never this one"),
        (&bare, "no `items`"),
    ];
    assert_warnings("assets/campaigns", r#"(extends: "standard", @)"#, &campaigns);
    let choices = [("gold: ¦-50", "gold"), ("frees: ¦true", "nobody to free"), ("levels: ¦2", "nobody joins")];
    assert_warnings("assets/encounters", r#"(name: "A", text: "B", choices: [(name: "C", @)])"#, &choices);
    let perks = [(r#"¦(name: "A")"#, "does nothing"), (r#"¦(name: "A", abilities: ["mend"])"#, "costs Mana")];
    assert_warnings("assets/perks", "@", &perks);
    let items = [
        ("¦(name: \"A\", slot: Armour)", "does nothing"),
        ("(extends: \"plate\", only_for: ¦All([\"Infantry\", \"Cavalry\"]))", "both"),
    ];
    assert_warnings("assets/items", "@", &items);
    let skills = [("¦(name: \"A\")", "does nothing"), ("(name: \"A\", modifiers: [(stat: Speed, percent: 0.5)])", "")];
    assert_warnings("assets/skills", "@", &skills);
    assert_warnings("assets/sets", "@", &[("¦(name: \"A\", items: [\"maces\", \"plate\"])", "no bonus")]);
    let progressions =
        [("two_handed_cooldown: ¦20", "a percentage"), ("attributes: [¦(name: \"Wit\")]", "does nothing")];
    assert_warnings("assets/progression", "(@)", &progressions);
}
