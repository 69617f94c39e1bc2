//! Modifiers that never apply, or whose amount is in the wrong unit.

use super::{
    LintContext, Written,
    conditions::{Known, Subject, can_fade},
    keyword_index::Giver,
};
use crate::defs::{HitRoll, Keyword, Rules, Stat, Unit};

/// Whoever bears a file's modifiers.
#[derive(Default)]
pub(super) struct Bearer<'a> {
    pub known: Known,
    pub unit: Option<&'a Unit>,
    pub rules: Option<&'a Rules>,
    /// The amounts are multiplied by a rank or a level, so a tiny one is usual.
    pub is_per_rank: bool,
    /// The amounts weaken with time, so a huge one may be meant.
    pub fades: bool,
}

pub(super) fn check(context: &LintContext, list: Written, bearer: &Bearer) {
    for modifier in list.items() {
        let stat: Stat = modifier.get("stat").reread().read();
        check_amounts(modifier, stat, bearer);
        check_conditions(context, modifier, stat, &bearer.known);
        check_ground(context, modifier, &bearer.known);
        modifier.get("stat").warn_unless_inherited(unused_stat(modifier, stat, bearer));
    }
}

fn check_amounts(modifier: Written, stat: Stat, bearer: &Bearer) {
    let percent = modifier.get("percent");
    let add = modifier.get("add");
    let is_zero = !percent.is_set() && !add.is_set() && (modifier.has("percent") || modifier.has("add"));
    modifier.warn_if(is_zero, "this modifier does nothing", "give it a `percent` or an `add` other than 0");
    if bearer.is_per_rank {
        return;
    }
    let help = "50 raises a stat by half, and -25 cuts it by a quarter";
    percent.wrong_unit_if(|percent| percent.abs() < 2.0 && percent.fract() != 0.0, "a multiplier", help);
    let is_scaled = bearer.fades || can_fade(modifier.get("only")) || can_fade(modifier.get("against"));
    if percent.value().is_some_and(|percent| percent < -100.0) && !is_scaled {
        percent.warn("no `percent` cuts a stat by more than all of it", "-100 brings it to nothing, and -50 halves it");
    }
    let (largest, unit) = match stat {
        Stat::AttackSpeed | Stat::Recovery | Stat::StatusDuration => (5.0, "this stat is a multiplier whose base is 1"),
        Stat::Speed => (15.0, "`add` is in metres a second"),
        _ => return,
    };
    add.wrong_unit_if(|add| add.abs() >= largest, "a percentage", &format!("{unit}: did you mean `percent`?"));
}

fn check_conditions(context: &LintContext, modifier: Written, stat: Stat, known: &Known) {
    let bearer_attacks = matches!(stat, Stat::DamageDealt | Stat::Accuracy | Stat::AttackSpeed | Stat::Range);
    let opponent_attacks = matches!(stat, Stat::DamageTaken | Stat::Defence | Stat::Armour);
    let givers = |attacks| if attacks { Giver::OF_AN_ATTACKER } else { Giver::OF_A_FLAG };
    let swap = "`only` is about the bearer, and `against` about its opponent";
    let no_attack = format!("`{stat:?}` is worked out with no attack in mind; {swap}");
    let help = if bearer_attacks || opponent_attacks { swap } else { &no_attack };
    Subject { givers: givers(bearer_attacks), known, help }.check(context, modifier.get("only"));

    let against = modifier.get("against");
    let others = &known.of_others();
    let no_opponent = format!("with `{stat:?}`, which has no opponent");
    match stat {
        Stat::Morale | Stat::Stamina | Stat::Recovery => {
            against.no_effect_if(true, &no_opponent, "for a condition on the bearer, use `only`");
            modifier.get("against_terrain").no_effect_if(true, &no_opponent, "for the bearer's ground, use `terrain`");
        }
        Stat::StatusDuration => {
            let help = "for this stat, the opponent is the status";
            Subject { givers: &[Giver::Status], known: others, help }.check(context, against);
            modifier.get("against_terrain").no_effect_if(true, "with `StatusDuration`", help);
        }
        _ => Subject { givers: givers(opponent_attacks), known: others, help }.check(context, against),
    }
    let only = modifier.get("only");
    let is_for_melee = stat == Stat::Range && Keyword::new(&only.label()) == Keyword::MELEE;
    only.warn_if(is_for_melee, "`Range` is only of ranged attacks", "a melee attack always reaches 1 m");
}

fn check_ground(context: &LintContext, modifier: Written, known: &Known) {
    let terrain = &context.catalog.terrain;
    let help = "`terrain` is the bearer's ground, and `against_terrain` its opponent's";
    for (name, known) in [("terrain", known), ("against_terrain", &Known::default())] {
        let condition = modifier.get(name);
        Subject { givers: &[Giver::Terrain], known, help }.check(context, condition);
        if condition.label().is_empty() {
            continue;
        }
        let keyword = Keyword::new(&condition.label());
        let mut matching = terrain.iter().filter(|(_, ground)| ground.keywords.contains(&keyword)).peekable();
        let is_impassable = matching.peek().is_some() && matching.all(|(_, ground)| !ground.passable);
        let cause = "this condition never holds: no Flag can stand on that ground";
        condition.warn_if(is_impassable, cause, "name ground that is `passable`");
    }
}

/// Why the stat is of no use to this bearer, if it is not: a cause and its help.
fn unused_stat(modifier: Written, stat: Stat, bearer: &Bearer) -> Option<(String, String)> {
    if let Some(rules) = bearer.rules {
        let rolls = rules.hit != HitRoll::Always;
        let (is_used, needed) = match stat {
            Stat::Accuracy => (rolls, "hit: D20"),
            Stat::Defence => (rolls || rules.defence_is_armour, "hit: D20"),
            Stat::Initiative => (rules.initiative.is_some(), "initiative: ()"),
            Stat::Morale => (rules.morale.is_some(), "morale: ()"),
            Stat::Sight => (rules.sight.is_some(), "sight: ()"),
            Stat::Stamina => (rules.fatigue.is_some(), "fatigue: ()"),
            _ => return None,
        };
        return (!is_used)
            .then(|| (format!("these rules never use `{stat:?}`"), format!("switch it on with `{needed}`")));
    }
    let unit = bearer.unit?;
    let base = match stat {
        Stat::Range if !bearer.known.can_shoot => {
            return Some((
                "this unit has no ranged attack for `Range` to change".into(),
                "give an attack a `range`".into(),
            ));
        }
        Stat::Speed => unit.speed,
        Stat::Accuracy => unit.accuracy,
        Stat::Armour => unit.armour,
        Stat::Initiative => unit.initiative,
        _ => return None,
    };
    let is_of_nothing = base == 0.0 && unit.modifiers.of(stat).iter().all(|other| other.add == 0.0);
    let cause = format!("this unit's `{}` is 0, and a `percent` of that is nothing", stat.noun());
    (is_of_nothing && modifier.get("percent").is_set()).then(|| (cause, "did you mean `add`?".into()))
}
