//! A line that says what was saved. It is the only thing that photo mode shows, and it soon goes.

use bevy::prelude::*;

use crate::client::{
    state::FrameStep,
    widgets::{INK, PAPER, layer, rewrite, show, text},
};

const SECONDS_SHOWN: f32 = 6.0;

#[derive(Resource, Default)]
pub(super) struct SharingNotice {
    words: String,
    seconds_left: f32,
}

#[derive(Component)]
struct SharingNoticeLine;

impl SharingNotice {
    pub fn say(&mut self, words: String) {
        *self = Self { words, seconds_left: SECONDS_SHOWN };
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SharingNotice>()
        .add_systems(Startup, spawn)
        .add_systems(Update, show_notice.in_set(FrameStep::Draw));
}

fn spawn(mut commands: Commands) {
    let node = Node {
        display: Display::None,
        max_width: px(620),
        padding: UiRect::axes(px(12), px(6)),
        border_radius: BorderRadius::all(px(6)),
        ..default()
    };
    let line = (SharingNoticeLine, node, BackgroundColor(PAPER.with_alpha(0.85)), children![text("", 14.0, INK)]);
    commands.spawn((layer(JustifyContent::Center, AlignItems::Start, px(84).top()), children![line]));
}

fn show_notice(
    time: Res<Time<Real>>,
    mut notice: ResMut<SharingNotice>,
    line: Single<(&mut Node, &Children), With<SharingNoticeLine>>,
    mut texts: Query<&mut Text>,
) {
    let (mut node, children) = line.into_inner();
    show(&mut node, notice.seconds_left > 0.0);
    notice.seconds_left -= time.delta_secs();
    if let Ok(mut words) = texts.get_mut(children[0]) {
        rewrite(&mut words, &notice.words);
    }
}
