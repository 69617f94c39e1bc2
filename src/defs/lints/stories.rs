//! Triggers that can never fire or do nothing, and troops that never come.

use super::{scenarios::Setup, written::Written};
use crate::defs::{Commander, FlagId, Scenario, StoryAction, Troops, When};

pub(super) fn check(setup: Setup, file: Written) {
    let scenario = setup.scenario;
    let can_fire = which_can_fire(scenario);
    for ((written, trigger), can_fire) in file.get("triggers").items().into_iter().zip(&scenario.triggers).zip(can_fire)
    {
        let help = "it waits for a time past the `time_limit`, or for a trigger that never fires, or for itself";
        written.get("when").warn_if(!can_fire, "this trigger can never fire", help);
        for (written, action) in written.get("then").items().into_iter().zip(&trigger.then) {
            check_action(scenario, written, action);
        }
    }
    let actions = scenario.triggers.iter().flat_map(|trigger| &trigger.then);
    let called: Vec<_> = actions
        .filter_map(|action| if let StoryAction::Arrive { troops } = action { Some(*troops) } else { None })
        .collect();
    let mut first = 0;
    for (written, army) in file.get("armies").items().into_iter().zip(&scenario.armies) {
        let flags = written.get("flags").items();
        let divisions = written.get("divisions").items();
        for (position, flag) in army.flags.iter().enumerate().filter(|(_, flag)| flag.held_back) {
            let division = flag.division.and_then(|id| scenario.divisions[id.index()].written);
            let Some(owner) = division.map_or(flags.get(position), |division| divisions.get(division)) else {
                continue;
            };
            let is_called = called.iter().any(|troops| troops.includes(FlagId((first + position) as u32), flag));
            let help = "with `arrives`, they come then at the latest";
            owner.get("held_back").no_effect_if(flag.arrives > 0.0, "beside `arrives`", help);
            let is_forgotten = !is_called && flag.arrives == 0.0;
            let help = "give a trigger an `Arrive` with this id";
            owner.get("held_back").warn_if(is_forgotten, "no trigger brings these troops on", help);
        }
        for division in divisions {
            let help = "its Flags only follow their `orders`";
            division.get("plan").no_effect_if(army.commander == Commander::Scripted, "in a `Scripted` army", help);
        }
        first += army.flags.len();
    }
}

fn check_action(scenario: &Scenario, written: Written, action: &StoryAction) {
    let comes_later = |troops: Troops| {
        scenario.flags().zip(0..).any(|((_, flag), id)| troops.includes(FlagId(id), flag) && flag.comes_later())
    };
    match action {
        StoryAction::Arrive { troops } if !comes_later(*troops) => {
            written.warn("these troops are on the field from the start", "give them `held_back: true`")
        }
        StoryAction::Plan { army, .. } if scenario.armies[usize::from(army.0)].commander == Commander::Scripted => {
            written.warn("a plan has no effect on a `Scripted` army", "give its Flags `Orders`")
        }
        _ => {}
    }
}

fn which_can_fire(scenario: &Scenario) -> Vec<bool> {
    fn can_hold(when: &When, limit: f64, can_fire: &[bool]) -> bool {
        match when {
            When::Time { seconds } => *seconds <= limit,
            When::After { trigger, seconds } => can_fire[trigger.index()] && *seconds <= limit,
            When::All { of } => of.iter().all(|part| can_hold(part, limit, can_fire)),
            When::Any { of } => of.iter().any(|part| can_hold(part, limit, can_fire)),
            _ => true,
        }
    }
    let mut can_fire = vec![false; scenario.triggers.len()];
    while let Some(next) = (0..can_fire.len())
        .find(|index| !can_fire[*index] && can_hold(&scenario.triggers[*index].when, scenario.time_limit, &can_fire))
    {
        can_fire[next] = true;
    }
    can_fire
}
