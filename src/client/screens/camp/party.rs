//! The camp of one who marches with others. The host keeps his warband, and is asked to make each change.

use bevy::prelude::*;

use super::{
    preview,
    state::{self, Camp, CampOptions, CampTab},
    twice,
};
use crate::{
    campaign::{CampChange, LoadedWarband},
    client::{
        multiplayer::{chat_panel, room},
        screens::navigation::go_to,
        state::{FrameStep, Screen},
        widgets::{FAINT, GOOD, Look, bound_caption, button, column, row, spread},
    },
    net::Session,
};

pub(super) struct SharedCamp {
    /// The player's own, for when he has left.
    own_options: CampOptions,
    /// Of the host's news that it shows.
    revision: u64,
    pub can_undo: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_the_host.after(FrameStep::Input).before(FrameStep::Camera));
}

fn follow_the_host(session: Option<Res<Session>>, mut camp: ResMut<Camp>) {
    let news = session.as_ref().and_then(|session| {
        let room = &session.room;
        Some((room.camp.as_ref()?, room.catalog.as_ref()?.campaigns.text_id(room.lobby.campaign?)))
    });
    let Some((news, campaign)) = news else {
        if let Some(shared) = &camp.shared {
            *camp = Camp::new(shared.own_options.clone());
        }
        return;
    };
    if camp.shared.as_ref().is_some_and(|shared| shared.revision == news.revision) {
        return;
    }
    let own_options = camp.shared.take().map_or(camp.options.clone(), |shared| shared.own_options);
    if camp.spoils != news.spoils || camp.warband().is_ok_and(|warband| warband.party.is_none()) {
        *camp = Camp::new(default());
    }
    if camp.warband().is_ok_and(|warband| warband.encounter != news.warband.encounter) {
        camp.tab = CampTab::Map;
    }
    camp.options = CampOptions { campaign: campaign.into(), ..default() };
    camp.shared = Some(SharedCamp { own_options, revision: news.revision, can_undo: news.can_undo });
    camp.flag = camp.flag.min(news.warband.companies.len().saturating_sub(1));
    camp.found = LoadedWarband::Warband(news.warband.clone());
    camp.said.clone_from(&news.said);
    camp.spoils.clone_from(&news.spoils);
}

/// In place of the usual last row. `said` is the line on what came of the last press.
pub(super) fn foot(said: impl Bundle) -> impl Bundle {
    let lines = Node {
        flex_grow: 1.0,
        min_width: px(0),
        align_items: AlignItems::Start,
        overflow: Overflow::clip(),
        ..column(0.0)
    };
    let about =
        "Every warband keeps all that it has, and they begin another. Only the first warband's player can do this.";
    let give_up = twice("Give up", about, |world| state::make(world, &CampChange::GiveUp));
    let buttons = (row(8.0), children![button("Leave", Look::Plain, go_to(Screen::MainMenu)), give_up]);
    let chat = (Node { width: px(380), flex_shrink: 0.0, ..column(0.0) }, children![chat_panel(2, 32.0)]);
    (
        spread(12.0),
        children![buttons, (lines, children![said, preview::line(), bound_caption(14.0, who_is_ready)]), chat],
    )
}

fn who_is_ready(world: &World) -> (String, Color) {
    let Some(room) = room(world) else { return default() };
    let players = room.lobby.members.iter().filter(|member| member.seat.is_some() && member.is_present);
    let awaited: Vec<_> = players.filter(|member| !member.is_ready).map(|member| &*member.name).collect();
    match room.me().is_some_and(|me| me.is_ready) {
        true => (format!("You are ready. Waiting for {}.", awaited.join(", ")), GOOD),
        false => (
            format!(
                "You march when all have pressed March, to the field that most chose. Not ready: {}.",
                awaited.join(", ")
            ),
            FAINT,
        ),
    }
}
