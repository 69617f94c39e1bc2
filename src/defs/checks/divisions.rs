//! Turns written divisions into Flags, and forms a large army's Flags into divisions.

use bevy::math::{Vec2, ops};

use crate::defs::{
    Army, Catalog, Commander, DivisionId, FlagSetup, ListedDivision, MAX_FLAGS, MOST_LOOSE_FLAGS, Role, Rules, Scenario,
};

/// The rearmost quarter of the foot is a reserve if it stands this many metres behind the foremost.
const RESERVE_DEPTH: f32 = 10.0;

/// Returns false, and does nothing, if that would make too many Flags.
pub(super) fn list_divisions(scenario: &mut Scenario, catalog: &Catalog) -> bool {
    let written = scenario.armies.iter().flat_map(|army| &army.divisions).flat_map(|division| &division.flags);
    if written.map(|(_, count)| *count as usize).sum::<usize>() > MAX_FLAGS {
        return false;
    }
    let rules = catalog.rules.sound(scenario.rules);
    for (index, army) in scenario.armies.iter_mut().enumerate() {
        let is_large = army.flags.len() > MOST_LOOSE_FLAGS && army.commander != Commander::Scripted;
        if is_large && let Some(rules) = rules {
            for (name, members) in group_by_role(army, rules, catalog) {
                let id = DivisionId(scenario.divisions.len() as u16);
                members.into_iter().for_each(|member| army.flags[member].division = Some(id));
                scenario.divisions.push(ListedDivision {
                    army: index,
                    id: name.into(),
                    name: name.into(),
                    written: None,
                });
            }
        }
        add_written(army, index, &mut scenario.divisions, catalog);
    }
    true
}

fn add_written(army: &mut Army, index: usize, listed: &mut Vec<ListedDivision>, catalog: &Catalog) {
    for (position, division) in army.divisions.iter().enumerate() {
        let units = division.flags.iter().flat_map(|&(unit, count)| std::iter::repeat_n(unit, count as usize));
        let is_named_alone = !division.name.is_empty() && matches!(division.flags[..], [(_, 1)]);
        army.flags.extend(units.zip(1..).map(|(unit, number)| {
            let soldiers = catalog.units.sound(unit).map_or(1, |unit| unit.soldiers_at(division.size));
            FlagSetup {
                name: is_named_alone.then(|| division.name.clone()),
                at: division.at,
                facing: division.facing,
                arrives: division.arrives,
                held_back: division.held_back,
                size: Some(division.size),
                division: Some(DivisionId(listed.len() as u16)),
                ..FlagSetup::new(&format!("{}-{number}", division.id), unit, soldiers)
            }
        }));
        let name = if division.name.is_empty() { &division.id } else { &division.name };
        listed.push(ListedDivision {
            army: index,
            id: division.id.clone(),
            name: name.clone(),
            written: Some(position),
        });
    }
}

/// Each division's name, and the indices of its Flags. Leaders, and those who come later, are in none.
fn group_by_role(army: &Army, rules: &Rules, catalog: &Catalog) -> Vec<(&'static str, Vec<usize>)> {
    let present = army.flags.iter().enumerate().filter(|(_, flag)| !flag.comes_later());
    let units: Vec<_> = present.filter_map(|(index, flag)| Some((index, catalog.units.sound(flag.unit)?))).collect();
    let roles = Role::of_all(rules, units.iter().map(|(_, unit)| (*unit, unit.attacks.iter())));
    let of_roles = |wanted: &[Role]| -> Vec<usize> {
        units.iter().zip(&roles).filter(|(_, role)| wanted.contains(role)).map(|((index, _), _)| *index).collect()
    };
    let direction = |flag: &FlagSetup| Vec2::from(ops::sin_cos(flag.facing.to_radians()));
    let sum: Vec2 = army.flags.iter().map(direction).sum();
    let facing = Vec2::new(sum.y, sum.x).normalize_or(Vec2::X);
    let ahead = |index: &usize| army.flags[*index].at.dot(facing);
    let right = |index: &usize| army.flags[*index].at.dot(facing.perp());

    let mut foot = of_roles(&[Role::Line]);
    foot.sort_by(|a, b| ahead(b).total_cmp(&ahead(a)));
    let rear = foot.len() - foot.len() / 4;
    let is_deep = foot.get(rear).is_some_and(|first| ahead(&foot[0]) - ahead(first) > RESERVE_DEPTH);
    let reserve = foot.split_off(if is_deep { rear } else { foot.len() });
    foot.sort_by(|a, b| right(a).total_cmp(&right(b)));
    let wing = foot.len() / 3;
    let right_wing = foot.split_off(foot.len() - wing);
    let centre = foot.split_off(wing);

    let middle = units.iter().map(|(index, _)| right(index)).sum::<f32>() / units.len() as f32;
    let horse = of_roles(&[Role::Horse, Role::Raider]);
    let (left_horse, right_horse) = horse.into_iter().partition(|index| right(index) < middle);
    let all = [
        ("Left horse", left_horse),
        ("Left wing", foot),
        ("Centre", centre),
        ("Right wing", right_wing),
        ("Right horse", right_horse),
        ("Shooters", of_roles(&[Role::Shooter])),
        ("Reserve", reserve),
    ];
    all.into_iter().filter(|(_, members)| !members.is_empty()).collect()
}
