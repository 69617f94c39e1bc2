//! Units.

use std::collections::HashMap;

use super::{
    LintContext, Written,
    attacks::{check_attack, check_resistances, check_supply},
    conditions::Known,
    modifiers::{self, Bearer},
};
use crate::{
    defs::{Aim, Catalog, HitRoll, Keyword, Trigger, Unit},
    files::Id,
};

/// Metres a second, by keyword: a little more than a sprinter and a racehorse make.
const FASTEST: [(&str, f64); 2] = [("Infantry", 12.0), ("Cavalry", 20.0)];
/// A unit of another kind may be a dragon or a machine.
const FASTEST_OF_ALL: f64 = 80.0;

/// How the scenarios use a unit.
#[derive(Clone, Copy, Default)]
pub(super) struct AssetUsage {
    most_soldiers: u32,
    /// Under such rules its ratings can have any scale.
    has_opposed_rolls: bool,
}

pub(super) fn usage(catalog: &Catalog) -> Vec<AssetUsage> {
    let mut usage = vec![AssetUsage::default(); catalog.units.all().count()];
    for scenario in catalog.scenarios.all_sound() {
        for (_, flag) in scenario.flags() {
            let usage = &mut usage[flag.unit.index()];
            let recruits = flag.recruits.iter().map(|recruits| recruits.soldiers);
            usage.most_soldiers = usage.most_soldiers.max(recruits.fold(flag.soldiers, u32::saturating_add));
            usage.has_opposed_rolls |= catalog.rules[scenario.rules].hit == HitRoll::Opposed;
        }
    }
    usage
}

pub(super) fn check(context: &LintContext, file: Written, id: Id<Unit>) {
    let unit = &context.catalog.units[id];
    check_numbers(file, unit, context.usage[id.index()]);
    check_resistances(context, file);
    check_resources(context, file, unit);
    check_expectations(file, id, unit);
    check_reactions(context, file, unit);
    check_officers(context, file, unit);
    file.get("attacks").items().into_iter().for_each(check_attack);
    file.get("supplies").items().into_iter().for_each(|supply| check_supply(supply, Some(unit.health)));
    if file.get("modifiers").is_set() {
        let bearer = Bearer { known: Known::of_unit(unit, context.catalog), unit: Some(unit), ..Bearer::default() };
        modifiers::check(context, file.get("modifiers"), &bearer);
    }
}

fn check_numbers(file: Written, unit: &Unit, usage: AssetUsage) {
    let is_share = |number: f64| number > 0.0 && number < 1.0;
    let help = "it is in metres a second: men march at about 2, and horses trot at 5";
    let fastest = FASTEST.into_iter().rfind(|(word, _)| unit.keywords.contains(&Keyword::new(word)));
    let fastest = fastest.map_or(FASTEST_OF_ALL, |(_, speed)| speed);
    file.get("speed").wrong_unit_if(|speed| speed > fastest, "another unit of speed", help);
    let help = "it is the metres between two soldiers, such as 1.2";
    file.get("spacing").wrong_unit_if(|metres| metres >= 20.0, "centimetres", help);
    let help = "it is the seconds for which the Flag can run, such as 60";
    file.get("stamina").wrong_unit_if(|seconds| seconds <= 1.0, "a share", help);
    let help = "it is in points, such as 70; a unit with 1000 never flees";
    file.get("morale").wrong_unit_if(|points| points > 0.0 && points <= 1.0, "a share", help);
    file.get("morale").warn_if(unit.morale <= 0.0, "with no `morale`, this unit routs at once", help);
    let help = "a strike lands when d20 + `accuracy` reaches `defence`, so 4 and 12 are usual";
    for rating in ["accuracy", "defence"].map(|name| file.get(name)) {
        rating.wrong_unit_if(is_share, "a chance", help);
        rating.wrong_unit_if(
            |rating| (40.0..100.0).contains(&rating) && !usage.has_opposed_rolls,
            "a percentage",
            help,
        );
    }
    let is_too_wide = unit.width > unit.soldiers.max(usage.most_soldiers);
    let cause = format!("a `width` of {} is more than its {} soldiers", unit.width, unit.soldiers);
    let help = "it is the number of soldiers in the front rank, not metres";
    file.get("width").warn_unless_inherited(is_too_wide.then(|| (cause, help.into())));
}

fn check_resources(context: &LintContext, file: Written, unit: &Unit) {
    let abilities = unit.abilities.iter().map(|id| context.catalog.abilities.sound(*id));
    let Some(abilities) = abilities.collect::<Option<Vec<_>>>() else { return };
    for (written, reserve) in file.get("resources").items().into_iter().zip(&unit.resources) {
        let is_spent = abilities.iter().any(|ability| ability.resource == reserve.keyword && ability.cost > 0.0);
        let cause = format!("none of this unit's abilities costs any {}", reserve.name);
        let help = "list one in `abilities` that has a `cost` in this `resource`";
        written.warn_unless_inherited((!is_spent).then(|| (cause, help.into())));
    }
}

fn check_reactions(context: &LintContext, file: Written, unit: &Unit) {
    for (written, reaction) in file.get("reactions").items().into_iter().zip(&unit.reactions) {
        let Some(ability) = context.catalog.abilities.sound(reaction.ability) else { continue };
        let is_alone = matches!(reaction.on, Trigger::Start | Trigger::Rally);
        let cause = format!("on `{:?}` there is no other party, so {} never acts", reaction.on, ability.name);
        written.get("ability").warn_if(
            is_alone && ability.target == Aim::Enemy,
            &cause,
            "give the ability `target: Caster` and an `area`",
        );
        written.get("against").no_effect_if(is_alone, "where there is no other party", "take it out, or it never acts");
        written.get("chance").warn_if_zero("this reaction never acts");
        let can_pay = ability.cost == 0.0
            || unit.reserve_for(ability).is_some_and(|index| unit.resources[index].most >= ability.cost);
        let cause = format!(
            "{} costs {} {}, which this unit can never have",
            ability.name, ability.cost, ability.resource_name
        );
        written.get("ability").warn_if(!can_pay, &cause, "give the unit such a `Resource` in `resources`");
    }
}

fn check_officers(context: &LintContext, file: Written, unit: &Unit) {
    for (written, id) in file.get("officers").items().into_iter().zip(&unit.officers) {
        let Some(officer) = context.catalog.units.sound(*id) else { continue };
        written.warn_if(
            !officer.officers.is_empty(),
            "an officer's own `officers` do not come with him",
            "list them here too",
        );
    }
}

fn check_expectations(file: Written, id: Id<Unit>, unit: &Unit) {
    let mut earlier = HashMap::new();
    for (written, claim) in file.get("expectations").items().into_iter().zip(&unit.expectations) {
        let is_of_itself = claim.opponent == id && claim.percent > 50.0;
        written.warn_if(is_of_itself, "no unit wins or loses most duels against itself", "name another `unit`");
        let terms =
            (claim.opponent.index(), claim.terrain.index(), claim.rules.index(), claim.equal_cost, claim.skirmish);
        let Some((first, wins, percent)) = earlier.insert(terms, (written, claim.wins, claim.percent)) else {
            continue;
        };
        let related = Some((first, "the first is here"));
        if wins == claim.wins {
            written.warn_with(related, "this duel is listed twice in `expectations`", "delete one");
        } else if percent + claim.percent > 100.0 {
            written.warn_with(related, "it cannot both beat and lose to the same unit", "delete one");
        }
    }
}
