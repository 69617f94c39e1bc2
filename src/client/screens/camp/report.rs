//! The tab that tells what came of the last battle, and what the data no longer allows.

use bevy::prelude::*;

use super::CampView;
use crate::{
    campaign::Mood,
    client::widgets::{BAD, FAINT, GOOD, INK, spread, text},
};

const ON_A_PAGE: usize = 18;
const WELCOME: [&str; 5] = [
    "Your warband sets out. Click a field on the map, and march: the harder it is, the better it pays.",
    "Flags learn by fighting. Click one at the left to name it, to choose its perks and to give it gear.",
    "The dead stay dead, the wounded return with rest, and gold buys recruits and new Flags. A Flag that is destroyed \
     keeps its gear only if friends recover its banner.",
    "As the march goes on your Flags have room for more soldiers, and so have the enemy's. Keep them full.",
    "One defeat ends the march, but the warband keeps all that it has earned for the next.",
];

pub(super) fn colour_of(mood: Mood) -> Color {
    match mood {
        Mood::Plain => INK,
        Mood::Good => GOOD,
        Mood::Grave => BAD,
    }
}

pub(super) fn tab(middle: &mut ChildSpawnerCommands, view: CampView) {
    let troubles = view
        .warband
        .troubles(view.setting)
        .into_iter()
        .map(|trouble| (trouble + " It is kept in the save.", 14.0, BAD));
    let news = view
        .warband
        .news
        .iter()
        .enumerate()
        .map(|(index, (mood, line))| (line.clone(), if index == 0 { 20.0 } else { 14.0 }, colour_of(*mood)));
    let welcome = if view.warband.news.is_empty() { &WELCOME[..] } else { &[] };
    let welcome = welcome.iter().map(|line| ((*line).to_owned(), 16.0, FAINT));
    let (lines, mut shown): (Vec<_>, _) = (troubles.chain(news).chain(welcome).collect(), &[][..]);
    middle.spawn(spread(8.0)).with_children(|line| shown = view.page_of(&lines, ON_A_PAGE, line));
    for (line, size, colour) in shown {
        middle.spawn(text(line.clone(), *size, *colour));
    }
}
