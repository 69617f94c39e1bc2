//! The lab's commands, on the data as the inspector has it.

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use bevy_inspector_egui::egui::{ComboBox, DragValue, Grid, Ui};

use super::{
    matrix::show_matrix,
    table::{RIGHT, WRONG, choose, choose_one, heading, show_job, show_lines},
};
use crate::{
    client::{hot_reload::BalanceDiff, job::Job, state::GameData},
    defs::{Catalog, MAX_SOLDIERS_IN_FLAG, StateTag},
    lab::{Balance, DuelSettings, ExplainedFlag, ExplainedSide, Explanation, Question, Score, Trial, try_expectations},
};

const DUELS: u32 = 100;
const DUELS_PER_CELL: u32 = 16;

#[derive(Resource)]
pub(super) struct Lab {
    tool: LabTool,
    question: Question,
    /// With what was asked, and of which data.
    answer: Option<(Question, Weak<Catalog>, Result<Vec<Explanation>, String>)>,
    terms: DuelSettings,
    duel: Option<Job<([String; 2], Score)>>,
    balance: Option<Job<Balance>>,
    trials: Option<Job<Vec<Trial>>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum LabTool {
    Explain,
    Duel,
    Balance,
    Expectations,
}

impl Default for Lab {
    fn default() -> Self {
        let parties = ["knights", "spearmen"].map(|unit| ExplainedFlag { unit: unit.into(), ..default() });
        let question = Question { parties, side: ExplainedSide::Front, rules: "standard".into() };
        Self {
            tool: LabTool::Explain,
            question,
            answer: None,
            terms: DuelSettings::usual(DUELS),
            duel: None,
            balance: None,
            trials: None,
        }
    }
}

pub(super) fn show(ui: &mut Ui, world: &mut World) {
    let catalog = world.resource::<GameData>().catalog.clone();
    let balance_diff = world.resource_mut::<BalanceDiff>().lines();
    let mut lab = world.resource_mut::<Lab>();
    ui.horizontal(|ui| {
        for tool in [LabTool::Explain, LabTool::Duel, LabTool::Balance, LabTool::Expectations] {
            ui.selectable_value(&mut lab.tool, tool, format!("{tool:?}"));
        }
    });
    match lab.tool {
        LabTool::Explain => lab.explain(ui, &catalog),
        LabTool::Duel => lab.duel(ui, catalog),
        LabTool::Balance => lab.balance(ui, catalog),
        LabTool::Expectations => lab.expectations(ui, catalog),
    }
    if !balance_diff.is_empty() {
        heading(ui, "What the last save flipped");
        ui.label(balance_diff.join("\n"));
    }
}

impl Lab {
    fn explain(&mut self, ui: &mut Ui, catalog: &Arc<Catalog>) {
        Grid::new("parties").show(ui, |ui| {
            let mut row = |label: &str, cell: &dyn Fn(&mut Ui, (&str, usize), &mut ExplainedFlag)| {
                ui.label(label);
                self.question.parties.iter_mut().enumerate().for_each(|(side, party)| cell(ui, (label, side), party));
                ui.end_row();
            };
            row("", &|ui, (_, side), _| drop(ui.strong(["Attacker", "Defender"][side])));
            row("Unit", &|ui, salt, party| choose_one(ui, salt, &catalog.units, &mut party.unit));
            row("Terrain", &|ui, salt, party| choose(ui, salt, &catalog.terrain, &mut party.terrain, Some("grass")));
            row("Stance", &|ui, salt, party| choose(ui, salt, &catalog.stances, &mut party.stance, Some("its usual")));
            row("Formation", &|ui, salt, party| {
                choose(ui, salt, &catalog.formations, &mut party.formation, Some("its usual"))
            });
            row("Soldiers left", &|ui, _, party| {
                let mut left = party
                    .soldiers
                    .unwrap_or(catalog.units[catalog.units.find(&party.unit).unwrap_or_default()].soldiers);
                if ui.add(DragValue::new(&mut left).range(1..=MAX_SOLDIERS_IN_FLAG)).changed() {
                    party.soldiers = Some(left);
                }
            });
            row("Situation", &|ui, salt, party| choose_keywords(ui, salt, catalog, party));
        });
        ui.horizontal(|ui| {
            choose_one(ui, "rules", &catalog.rules, &mut self.question.rules);
            for side in [ExplainedSide::Front, ExplainedSide::Flank, ExplainedSide::Rear] {
                ui.selectable_value(&mut self.question.side, side, format!("{side:?}"));
            }
        });
        self.answer.take_if(|(asked, of, _)| *asked != self.question || of.as_ptr() != Arc::as_ptr(catalog));
        let ask = || (self.question.clone(), Arc::downgrade(catalog), self.question.answer(catalog));
        match &self.answer.get_or_insert_with(ask).2 {
            Ok(explanations) => explanations.iter().for_each(|explanation| {
                heading(ui, format!("{}: the mean of one attack", explanation.working.attack));
                show_lines(ui, explanation.lines());
            }),
            Err(cause) => drop(ui.colored_label(WRONG, cause)),
        }
    }

    fn choose_terms(&mut self, ui: &mut Ui, catalog: &Catalog) {
        ui.horizontal(|ui| {
            choose_one(ui, "ground", &catalog.terrain, &mut self.terms.terrain);
            choose_one(ui, "terms", &catalog.rules, &mut self.terms.rules);
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.terms.equal_cost, "Equal cost");
            ui.checkbox(&mut self.terms.skirmish, "Skirmish");
        });
    }

    fn duel(&mut self, ui: &mut Ui, catalog: Arc<Catalog>) {
        ui.horizontal(|ui| {
            for (side, party) in self.question.parties.iter_mut().enumerate() {
                choose_one(ui, ("duellist", side), &catalog.units, &mut party.unit);
            }
        });
        self.choose_terms(ui, &catalog);
        let [fights, breaks_even] =
            ui.horizontal(|ui| ["Fight", "Find how many it takes"].map(|words| ui.button(words).clicked())).inner;
        if fights || breaks_even {
            let terms = self.terms.clone();
            let ids = self.question.parties.clone().map(|party| party.unit);
            let terms = DuelSettings { equal_cost: terms.equal_cost && fights, ..terms };
            self.duel = Some(Job::start(0, move |progress| {
                let arena = terms.arena(&catalog)?;
                let units = [catalog.units.named(&ids[0])?, catalog.units.named(&ids[1])?];
                arena.admit(&units)?;
                let mut bout = terms.bout(&arena, units);
                if breaks_even {
                    progress.set_length(10);
                    bout.soldiers[0] =
                        arena.break_even(&bout, 0, DUELS, progress).ok_or("No number of them is enough.")?;
                }
                progress.set_length(progress.position() + u64::from(DUELS));
                Ok((units.map(|id| catalog.units[id].name.clone()), arena.duel(&bout, 0, DUELS, progress)))
            }));
        }
        show_job(ui, &mut self.duel, |ui, (names, score)| {
            for (side, name) in names.iter().enumerate() {
                let [least, most] = score.interval(side).map(|share| share * 100.0);
                heading(ui, format!("{} {name} win {:.0}%", score.soldiers[side], score.win_rate(side) * 100.0));
                ui.label(format!(
                    "95% interval: {least:.0} to {most:.0}%. On average {:.1} survive.",
                    score.survivors[side]
                ));
            }
            ui.add_space(7.0);
            ui.label(format!(
                "{} duels: {} drawn, and {:.0} s long on average.",
                score.runs, score.draws, score.mean_seconds
            ));
        });
    }

    fn balance(&mut self, ui: &mut Ui, catalog: Arc<Catalog>) {
        self.choose_terms(ui, &catalog);
        if ui.button("Fight every unit against every other").clicked() {
            let terms = DuelSettings { runs: DUELS_PER_CELL, ..self.terms.clone() };
            self.balance = Some(Job::start(0, move |progress| Balance::fight(&catalog, &terms, &[], progress)));
        }
        show_job(ui, &mut self.balance, show_matrix);
    }

    fn expectations(&mut self, ui: &mut Ui, catalog: Arc<Catalog>) {
        if ui.button("Fight what the unit files claim").clicked() {
            self.trials = Some(Job::start(0, move |progress| try_expectations(&catalog, &[], progress)));
        }
        show_job(ui, &mut self.trials, |ui, trials| {
            let broken: Vec<_> = trials.iter().filter(|trial| !trial.holds).collect();
            ui.colored_label(
                if broken.is_empty() { RIGHT } else { WRONG },
                format!("{} of {} hold.", trials.len() - broken.len(), trials.len()),
            );
            for Trial { unit, claim, score, .. } in broken {
                ui.label(format!(
                    "{unit} should {claim}, but won {} and lost {} of {}.",
                    score.wins[0], score.wins[1], score.runs
                ));
            }
        });
    }
}

fn choose_keywords(ui: &mut Ui, salt: (&str, usize), catalog: &Catalog, party: &mut ExplainedFlag) {
    let shown = if party.keywords.is_empty() { "nothing special".into() } else { party.keywords.join(", ") };
    ComboBox::from_id_salt(salt).width(120.0).height(400.0).truncate().selected_text(shown).show_ui(ui, |ui| {
        let of_attack =
            if salt.1 == 0 { vec![StateTag::Downhill, StateTag::Uphill, StateTag::Obstructed] } else { Vec::new() };
        let tags = StateTag::ALL[..StateTag::OF_A_FLAG].iter().copied().chain(of_attack).map(|tag| tag.name());
        for name in catalog.statuses.iter().map(|(id, _)| catalog.statuses.text_id(id)).chain(tags) {
            let place = party.keywords.iter().position(|word| word == name);
            match (ui.selectable_label(place.is_some(), name).clicked(), place) {
                (true, Some(place)) => drop(party.keywords.remove(place)),
                (true, None) => party.keywords.push(name.into()),
                (false, _) => {}
            }
        }
    });
}
