//! The tab in which a Flag's experience is shown, and its practice points are spent.

use bevy::prelude::*;

use super::CampView;
use crate::{
    campaign::{CampChange, Company, CompanyStats},
    client::{
        describe::effects,
        widgets::{ACCENT, FAINT, GOOD, INK, TROUGH, Tooltip, caption, cell, column, row, spread},
    },
    defs::{Modifiers, Tracks},
    files::counted,
};

const ON_A_PAGE: usize = 8;
const EARNED_BY: [&str; 4] =
    ["landing strikes", "landing strikes", "being attacked", "landing strikes and being attacked"];

struct TrainingRow {
    name: String,
    value: String,
    change: CampChange,
    /// What one more would give, in brief and in full.
    brief: String,
    tip: Tooltip,
}

pub(super) fn tab(middle: &mut ChildSpawnerCommands, view: CampView, company: &Company) {
    let Some(sheet) = company.sheet(view.setting.catalog) else { return };
    middle.spawn(column(3.0)).with_children(|bars| {
        let about = "It is the mean of the four below, and each new level gives practice points.";
        experience(bars, &sheet, ("Level", ACCENT), company.mean_experience(), about, &sheet.progression.level);
        for (index, name) in Tracks::NAMES.into_iter().enumerate() {
            let (about, modifiers) =
                (format!("It is earned by {}.", EARNED_BY[index]), sheet.progression.tracks.each()[index]);
            experience(
                bars,
                &sheet,
                (&format!("{name} level"), FAINT),
                *company.experience.each()[index],
                &about,
                modifiers,
            );
        }
    });
    let (rows, mut shown) = (rows(view, &sheet), &[][..]);
    middle.spawn(Node { margin: px(4).top(), ..spread(8.0) }).with_children(|line| {
        let points = format!("{} to spend", counted(company.practice as usize, "practice point"));
        line.spawn(caption(points, 16.0, if company.practice > 0 { GOOD } else { FAINT }));
        shown = view.page_of(&rows, ON_A_PAGE, line);
        let by_hand = view.warband.trains_by_hand;
        let (switch, about) = match by_hand {
            true => {
                ("Let the Flags train by themselves", "Each spends its practice points sensibly, as it earns them.")
            }
            false => {
                ("Train by hand from now on", "The Flags spend their own practice points. This keeps them for you.")
            }
        };
        let spend = view.action("Spend them for me", CampChange::Train { flag: view.camp.flag }, "");
        line.spawn((row(6.0), children![spend, view.action(switch, CampChange::TrainByHand(!by_hand), about)]));
    });
    for TrainingRow { name, value, change, brief, tip } in shown {
        let words = children![
            cell(name.clone(), 122.0, 15.0, INK),
            cell(value.clone(), 66.0, 14.0, ACCENT),
            cell(brief.clone(), 620.0, 13.0, FAINT)
        ];
        middle.spawn((spread(8.0), children![(row(2.0), tip.clone(), words), view.action("+1", change.clone(), "")]));
    }
}

fn experience(
    bars: &mut ChildSpawnerCommands,
    sheet: &CompanyStats,
    (name, colour): (&str, Color),
    earned: f64,
    about: &str,
    gives: &Modifiers,
) {
    let level = sheet.progression.level_at(earned);
    let [from, to] = [level, level + 1].map(|level| sheet.progression.experience_for(level));
    let filled = Node { width: percent(((earned - from) / (to - from)).clamp(0.0, 1.0) * 100.0), ..default() };
    let bar = (
        Node { width: px(270), height: px(7), ..default() },
        BackgroundColor(TROUGH),
        children![(filled, BackgroundColor(colour))],
    );
    let words = caption(format!("{earned:.0} of {to:.0}"), 13.0, FAINT);
    let tip =
        Tooltip::new(format!("{name} {level}"), effects(&format!("{about}\nEach level above the first gives:"), gives));
    bars.spawn((row(10.0), tip, children![cell(format!("{name} {level}"), 132.0, 15.0, colour), bar, words]));
}

fn rows(view: CampView, sheet: &CompanyStats) -> Vec<TrainingRow> {
    let (flag, rules) = (view.camp.flag, sheet.progression);
    let attributes =
        rules.attributes.iter().zip(&sheet.kit.attributes).enumerate().map(|(index, (attribute, value))| {
            let each = format!("Every {} above {} gives", rules.step, rules.average);
            let plain: Vec<_> = attribute
                .modifiers
                .iter()
                .filter(|modifier| modifier.only.is_none())
                .map(|modifier| &*modifier.words)
                .collect();
            let is_prime = sheet.kit.prime == Some(index);
            TrainingRow {
                name: attribute.name.clone(),
                value: format!("{value}{}", if is_prime { ", prime" } else { "" }),
                change: CampChange::Raise { flag, attribute: index },
                brief: format!("{} for every {}", plain.join(", "), rules.step),
                tip: Tooltip::new(&attribute.name, effects(&format!("{each}:"), &attribute.modifiers)),
            }
        });
    let skills =
        view.setting.catalog.skills.iter().filter(|(_, skill)| sheet.kit.can_learn(skill)).map(|(id, skill)| {
            TrainingRow {
                name: skill.name.clone(),
                value: format!("{} of {}", sheet.kit.rank_in(id), sheet.most_ranks(skill)),
                change: CampChange::Learn { flag, skill: id },
                brief: skill
                    .modifiers
                    .words()
                    .next()
                    .map_or(skill.description.clone(), |_| skill.modifiers.words().collect::<Vec<_>>().join(", ")),
                tip: Tooltip::new(&skill.name, effects(&skill.description, &skill.modifiers)),
            }
        });
    attributes.chain(skills).collect()
}
