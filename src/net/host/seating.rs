//! Giving out the armies and their divisions.

use super::roster::Roster;
use crate::{
    battle::{ArmyId, DivisionId, Seat},
    files::normalise,
    net::{
        limits::MOST_PLAYERS,
        lobby::{ArmyAvailability, ListedArmy},
    },
};

/// Each error is a reason for the one who asked.
impl Roster {
    fn leader_of(&self, army: ArmyId) -> Option<usize> {
        self.iter().position(|other| other.seat.as_ref().is_some_and(|seat| seat.army == army && seat.leads))
    }

    fn holder_of(&self, division: DivisionId) -> Option<usize> {
        self.iter().position(|other| other.seat.as_ref().is_some_and(|seat| seat.divisions.contains(&division)))
    }

    /// All of an army that nobody has, or one division of another's.
    pub fn take(
        &mut self,
        index: usize,
        armies: &[ListedArmy],
        army: ArmyId,
        division: Option<DivisionId>,
    ) -> Result<(), String> {
        let listed = armies.get(army.index()).ok_or("there is no such army")?;
        let name = &listed.name;
        if listed.availability == ArmyAvailability::Closed {
            return Err(format!("{name} is the AI's in this battle"));
        } else if self[index].seat.is_none() && self.players().count() >= MOST_PLAYERS {
            return Err(format!("a game has at most {MOST_PLAYERS} players"));
        }
        let Some(leader) = self.leader_of(army) else {
            self.unseat(index);
            let divisions = listed.divisions.iter().map(|(id, _)| *id).collect();
            self[index].seat = Some(Seat { army, divisions, leads: true });
            return Ok(());
        };
        let Some(division) = division.filter(|id| listed.divisions.iter().any(|(other, _)| other == id)) else {
            return if leader == index { Ok(()) } else { Err(format!("{name} is taken by {}", self[leader].name)) };
        };
        let holder = self.holder_of(division).unwrap_or(leader);
        let held = self[holder].seat.as_ref().map_or(0, |seat| seat.divisions.len());
        // To ask for his own gives it back.
        let taker = if holder == index { leader } else { index };
        if holder != index && (holder != leader || held == 1) {
            return Err(format!("{} has that division", self[holder].name));
        } else if self[taker].seat.as_ref().is_none_or(|seat| seat.army != army) {
            self.unseat(taker);
        }
        self[holder].seat.iter_mut().for_each(|seat| seat.divisions.retain(|id| *id != division));
        self[taker].seat.get_or_insert(Seat { army, divisions: Vec::new(), leads: false }).divisions.push(division);
        self[holder].seat.take_if(|seat| seat.divisions.is_empty() && !seat.leads);
        self[holder].is_ready &= self[holder].is_headless;
        Ok(())
    }

    /// What he had goes to another who shares the army, if any does.
    pub fn unseat(&mut self, index: usize) {
        self[index].is_ready = false;
        let Some(left) = self[index].seat.take() else { return };
        let seats = self.iter_mut().filter_map(|other| other.seat.as_mut()).filter(|seat| seat.army == left.army);
        if let Some(heir) = seats.max_by_key(|seat| seat.leads) {
            heir.divisions.extend(left.divisions);
            heir.leads = true;
        }
    }

    /// With no name, the likeliest army that is free.
    pub fn take_by_name(
        &mut self,
        index: usize,
        armies: &[ListedArmy],
        army: Option<&str>,
        divisions: &[String],
    ) -> Result<(), String> {
        let mut all = armies.iter().zip((0..).map(ArmyId));
        let (listed, army) = match army {
            Some(name) => all.find(|(listed, _)| normalise(&listed.name) == normalise(name)).ok_or_else(|| {
                let names: Vec<_> = armies.iter().map(|listed| &*listed.name).collect();
                format!("no army has that name; there are {}", names.join(", "))
            })?,
            None => all
                .filter(|(listed, army)| {
                    listed.availability != ArmyAvailability::Closed && self.leader_of(*army).is_none()
                })
                .min_by_key(|(listed, _)| listed.availability)
                .ok_or("every army is taken; you can still watch")?,
        };
        if divisions.is_empty() {
            return self.take(index, armies, army, None);
        }
        for name in divisions {
            let found = listed.divisions.iter().find(|(_, other)| normalise(other) == normalise(name));
            let (division, _) = found.ok_or_else(|| {
                let names: Vec<_> = listed.divisions.iter().map(|(_, name)| &**name).collect();
                format!(
                    "{} has no division of that name; it has {}",
                    listed.name,
                    Some(names.join(", ")).filter(|names| !names.is_empty()).unwrap_or("none".into())
                )
            })?;
            if self.holder_of(*division) != Some(index) {
                self.take(index, armies, army, Some(*division))?;
            }
        }
        Ok(())
    }
}
