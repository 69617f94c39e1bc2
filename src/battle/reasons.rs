//! Why a Flag does what it does, in a designer's words.

use bevy::prelude::*;

use super::{
    Battle, Cooldowns, FlagEntities, FlagId, FlagSnapshot, Order, Orders, Presence, Target, Targets, can_hurt,
    flag_index::FlagIndex,
    mechanics::{
        abilities::{Abilities, why_not_cast},
        morale::Morale,
        movement::{Intent, Route},
        perception::{LOYALTY, TargetPicker, touches},
    },
    tick::Clock,
};
use crate::defs::{Attack, Habit, Stat, StateTag, Terrain};

const MOST_RIVALS: usize = 3;

pub(crate) fn name_of(world: &World, flag: FlagId) -> &str {
    world.get::<Name>(world.resource::<FlagEntities>().0[flag.index()]).map_or("", Name::as_str)
}

/// A sentence for each thing that decides it.
pub(crate) fn reasons(world: &World, id: FlagId) -> Vec<String> {
    let battle = world.resource::<Battle>();
    let flag_index = world.resource::<FlagIndex>();
    let entity = world.entity(world.resource::<FlagEntities>().0[id.index()]);
    let (orders, targets, cooldowns, morale, route, abilities) =
        entity.components::<(&Orders, &Targets, &Cooldowns, &Morale, &Route, &Abilities)>();
    let picker = TargetPicker { battle, flag_index, gates: world.resource(), own: &flag_index[id], looks: true };
    let context = ReasonContext { world, picker, orders, targets, cooldowns };
    match context.absence().or_else(|| context.helplessness()) {
        Some(reason) => vec![reason],
        None if morale.state == super::MoraleState::Routing => context.rout(morale),
        None => context
            .movement(route)
            .into_iter()
            .chain(context.melee())
            .chain(context.shots())
            .chain(context.spells(abilities))
            .chain(context.ground())
            .collect(),
    }
}

#[derive(Deref)]
struct ReasonContext<'a> {
    world: &'a World,
    #[deref]
    picker: TargetPicker<'a>,
    orders: &'a Orders,
    targets: &'a Targets,
    cooldowns: &'a Cooldowns,
}

impl ReasonContext<'_> {
    fn name(&self, id: FlagId) -> String {
        format!("{} ({})", name_of(self.world, id), self.battle.catalog.units[self.flag_index[id].unit].name)
    }

    fn seconds_until(&self, tick: u64) -> f64 {
        self.battle.seconds_at(tick.saturating_sub(self.world.resource::<Clock>().tick))
    }

    fn enemies(&self) -> impl Iterator<Item = &FlagSnapshot> {
        self.flag_index.living().filter(|other| other.side != self.own.side && other.is_seen_by(self.own.side))
    }

    fn nearest(&self) -> Option<&FlagSnapshot> {
        self.enemies().min_by(|a, b| self.own.gap_to(a).total_cmp(&self.own.gap_to(b)))
    }

    fn absence(&self) -> Option<String> {
        Some(match self.own.presence {
            Presence::Coming { tick: super::NEVER.. } => "It is held back until a trigger brings it on.".into(),
            Presence::Coming { tick } => format!("It arrives in {:.0} s.", self.seconds_until(tick)),
            Presence::Fled => "It has fled for good.".into(),
            Presence::Merged => "It has merged into another Flag.".into(),
            Presence::Removed => "It has been removed.".into(),
            Presence::Present if !self.own.is_alive() => "It has been destroyed.".into(),
            Presence::Present => return None,
        })
    }

    fn helplessness(&self) -> Option<String> {
        let own = self.own;
        let statuses = &self.battle.catalog.statuses;
        if let Some(active) = own.tags.statuses.iter().find(|active| statuses[active.status].stuns) {
            let status = &statuses[active.status].name;
            let seconds = self.seconds_until(active.ends);
            return Some(format!("It can do nothing for {seconds:.1} s: {status}, from {}.", self.name(active.from)));
        }
        let causes = [
            (own.is(StateTag::Surprised), "It can do nothing, as it has been ambushed."),
            (own.is(StateTag::Rousing), "It can do nothing until it has got up from its rest."),
            (own.tags.is_at_rest(), "It is at rest until it is ordered, struck or approached."),
            (own.is(StateTag::Casting), "It is casting, and does not strike meanwhile."),
        ];
        causes.into_iter().find(|(holds, _)| *holds).map(|(_, cause)| cause.into())
    }

    fn rout(&self, morale: &Morale) -> Vec<String> {
        let Some(rules) = &self.battle.rules().morale else { return Vec::new() };
        let wanted = self.own.stats(self.battle).stat(Stat::Morale);
        let near = self
            .flag_index
            .within(self.own, rules.safe_distance)
            .find(|other| other.side != self.own.side && other.stands());
        let is_alone = !self
            .flag_index
            .flags
            .iter()
            .any(|other| other.side == self.own.side && (other.stands() || other.is_coming()));
        let obstacles = [
            (morale.routs > rules.rallies).then(|| format!("It cannot rally, having done so {} times.", rules.rallies)),
            is_alone.then(|| "It cannot rally, as its whole side is routing.".into()),
            (morale.value < rules.rallies_at).then(|| {
                // As whole numbers, so that neither is "-0".
                let [now, wanted] = [morale.value, wanted].map(|morale| morale.round() as i64);
                format!("It rallies at a morale of {}. It has {now}, on its way to {wanted}.", rules.rallies_at)
            }),
            near.map(|enemy| format!("It cannot rally with {} within {} m.", self.name(enemy.id), rules.safe_distance)),
        ];
        ["It is routing because its morale fell to nothing.".into()]
            .into_iter()
            .chain(obstacles.into_iter().flatten())
            .collect()
    }

    fn movement(&self, route: &Route) -> Option<String> {
        let own = self.own;
        let is_ordered = !self.orders.queue.is_empty();
        let wants_to_go = matches!(own.intent, Intent::March { .. } | Intent::Close(_) | Intent::Approach(_));
        Some(match own.intent {
            _ if self.targets.engaged && !self.orders.breaking_off => return None,
            _ if own.crowding.waits_behind > 0 => {
                "It waits behind a friend, as there is no room on either side.".into()
            }
            _ if route.is_waiting => "It waits for friends to clear the passage ahead.".into(),
            _ if wants_to_go && own.stats(self.battle).stat(Stat::Speed) == 0.0 => {
                "It cannot move: its speed is 0.".into()
            }
            Intent::Close(enemy) | Intent::Approach(enemy) if route.goal.is_some() && route.ahead.is_empty() => {
                format!("It can get no nearer to {}: there is no way there.", self.name(enemy))
            }
            Intent::Close(enemy) if self.orders.target() == Some(enemy) => {
                format!("It goes for {} because it was ordered to.", self.name(enemy))
            }
            Intent::Close(enemy) => {
                format!(
                    "It goes for {}, the enemy within its reach that it hurts most for the distance.",
                    self.name(enemy)
                )
            }
            Intent::Approach(other) => format!("It must come nearer to {} to follow its order.", self.name(other)),
            Intent::Evade { .. } if self.targets.refuge.is_none() => {
                "It backs off, as an enemy is inside its least range.".into()
            }
            Intent::Evade { .. } => "It is skirmishing, and an enemy is too near.".into(),
            Intent::March { .. } if self.orders.returning => "It is going back to the place that it left.".into(),
            Intent::March { .. } if self.orders.current().and_then(Order::march).is_some() => {
                "It is marching, as it was ordered to.".into()
            }
            Intent::March { .. } if self.orders.current().is_some_and(Order::has_a_target) => {
                "It goes to where its target is, or was last seen.".into()
            }
            Intent::March { .. } => "It is following its order.".into(),
            Intent::Withdraw { .. } => "It is withdrawing, as it was ordered to.".into(),
            Intent::Face(_) | Intent::Watch(_) => return None,
            Intent::Stand if is_ordered => format!(
                "It stands still on its order: {}.",
                format!("{:?}", self.orders.current()?).split([' ', '(']).next()?
            ),
            Intent::Stand => format!("It has no orders, {}.", self.reason_idle()),
        })
    }

    fn reason_idle(&self) -> String {
        let stance = self.own.tags.stance.map(|id| &self.battle.catalog.stances[id]);
        match (self.nearest(), stance) {
            (None, _) => "and sees no enemy".into(),
            _ if self.own.is(StateTag::Hidden) => "and stays hidden".into(),
            _ if self.orders.habits.has(Habit::Hold) => "and has been told to hold".into(),
            _ if self.orders.stays_out => "and stays out of the melee that it was ordered from".into(),
            (Some(enemy), _) if !self.cooldowns.brawls_with(self.battle, self.own, enemy) => {
                "and goes only for an enemy whom it can hurt hand to hand, and cannot shoot".into()
            }
            (_, None) => "and with no stance it never goes for an enemy".into(),
            (Some(enemy), Some(stance)) => format!(
                "and its stance, {}, goes only for a standing enemy within {} m over open ground. The nearest is {}, at {:.0} m",
                stance.name,
                stance.aggro.min(stance.leash),
                self.name(enemy.id),
                self.own.gap_to(enemy)
            ),
        }
    }

    fn melee(&self) -> Vec<String> {
        let Some(foe) = self.targets.engaged_foe() else { return Vec::new() };
        let weapon = self.cooldowns.weapon(self.battle).map(|(_, attack)| attack);
        let touching = self.enemies().filter(|other| touches(self.battle, self.gates, self.own, other));
        let mut reasons = self.choice(&format!("It fights {}", self.name(foe)), weapon, foe, touching.collect());
        let wait = self.seconds_until(self.targets.first_blow);
        reasons.extend((wait > 0.0).then(|| format!("It lost the initiative, and strikes in {wait:.1} s.")));
        reasons.extend(match (weapon, self.cooldowns.weapon_against(self.battle, self.own, &self.flag_index[foe])) {
            (None, _) => Some("It has nothing to strike with hand to hand.".into()),
            (_, None) => Some("It has nothing that can hurt him hand to hand.".into()),
            (_, Some((_, attack))) => (self.holds_back(attack, &self.flag_index[foe], self.orders))
                .then(|| format!("{} is held back, as it would cost friends more than foes.", attack.name)),
        });
        reasons
    }

    fn shots(&self) -> impl Iterator<Item = String> {
        self.cooldowns.0.iter().zip(&self.targets.aims).flat_map(|(timer, aim)| {
            let attack = self.battle.attack(timer.attack);
            match aim {
                _ if timer.ammo == Some(0) => vec![format!("{} has run out.", attack.name)],
                _ if attack.is_melee() => Vec::new(),
                Some(Target::Structure(structure)) => {
                    vec![format!("{} shoots at the {} that it was ordered to break.", attack.name, structure.noun())]
                }
                Some(Target::Flag(mark)) if !self.holds_back(attack, &self.flag_index[*mark], self.orders) => {
                    let marks = self.enemies().filter(|other| self.can_shoot(other, attack, None));
                    self.choice(
                        &format!("{} shoots at {}", attack.name, self.name(*mark)),
                        Some(attack),
                        *mark,
                        marks.collect(),
                    )
                }
                _ => vec![format!("{} is not shot: {}.", attack.name, self.reason_not_shot(attack))],
            }
        })
    }

    fn ground(&self) -> impl Iterator<Item = String> {
        let air =
            self.own.is(StateTag::Airborne).then(|| "It is in the air, where only shots and fliers reach it.".into());
        let harm = |(terrain, share): (&Terrain, f64)| {
            let each = self.own.stats(self.battle).harm_from(terrain);
            let whom = format!("the {:.0}% of it who stand there", share * 100.0);
            (each != 0.0).then(|| {
                format!("{} takes {each:.1} health a second from each of {whom} ({}).", terrain.name, terrain.origin)
            })
        };
        air.into_iter().chain(self.own.ground.shares(&self.battle.catalog).filter_map(harm))
    }

    fn spells(&self, abilities: &Abilities) -> Vec<String> {
        why_not_cast(&self.picker, self.world.resource::<Clock>().tick, abilities, self.orders)
    }

    fn choice(
        &self,
        deed: &str,
        attack: Option<&Attack>,
        chosen: FlagId,
        mut rivals: Vec<&FlagSnapshot>,
    ) -> Vec<String> {
        rivals.retain(|rival| rival.id != chosen);
        if self.orders.target() == Some(chosen) {
            return vec![format!("{deed} because it was ordered to.")];
        } else if rivals.is_empty() {
            return vec![format!("{deed}, the only enemy that it can strike.")];
        }
        let worth = |other: &FlagSnapshot| {
            let (harm, nearness) = self.weigh(attack, other);
            harm * nearness
        };
        rivals.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let weighed = [&self.flag_index[chosen]].into_iter().chain(rivals.into_iter().take(MOST_RIVALS)).map(|other| {
            let (harm, nearness) = self.weigh(attack, other);
            let is_poor = other.is(StateTag::Routing)
                || attack.is_some_and(|attack| !attack.is_melee() && self.is_poor_mark(attack, other));
            let note = if is_poor { "; a last resort, as it is routing or among friends" } else { "" };
            format!(
                "    {}: {harm:.1} a strike × {nearness:.2} for distance = {:.1}{note}",
                self.name(other.id),
                worth(other)
            )
        });
        let lead =
            format!("{deed}. It took the best target, and leaves it only for one worth {LOYALTY} times as much:");
        [lead].into_iter().chain(weighed).collect()
    }

    fn reason_not_shot(&self, attack: &Attack) -> String {
        let is_moving = self.orders.is_on_its_way(self.own.intent);
        let ordered = self.orders.target().map(|id| &self.flag_index[id]);
        let Some(enemy) = ordered.or(self.nearest()) else { return "it sees no enemy".into() };
        let name = self.name(enemy.id);
        let gap = self.own.gap_to(enemy).max(0.0);
        let range = self.own.range_against(self.battle, attack, enemy);
        match () {
            () if self.targets.engaged => "it is in melee".into(),
            () if is_moving && !attack.on_the_move => "it cannot be shot on the move".into(),
            () if !enemy.is_seen_by(self.own.side) => format!("{name} is out of sight"),
            () if gap > range => format!("{name} is {gap:.0} m off, and its range is {range:.0} m"),
            () if gap < attack.min_range => format!("{name} is inside its least range of {} m", attack.min_range),
            () if !self.can_shoot(enemy, attack, None) => format!("something blocks the line to {name}"),
            () if !can_hurt(self.battle, self.own, attack, enemy) => format!("it cannot hurt {name}"),
            () if self.holds_back(attack, enemy, self.orders) => {
                format!("a shot at {name} would cost friends more than foes")
            }
            () if ordered.is_none() && self.orders.holds_fire() => "it has been told to hold its fire".into(),
            () if ordered.is_none() && matches!(self.orders.current(), Some(Order::Hide { .. }))
                || self.own.is(StateTag::Hidden) =>
            {
                "a shot would give it away".into()
            }
            () => format!("it has yet to take aim at {name}"),
        }
    }
}
