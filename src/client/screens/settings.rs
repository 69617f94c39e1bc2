//! The settings page. Every change is saved at once.

use bevy::prelude::*;

use super::{
    MenuState, foot, sheet,
    typing::{Typing, text_box},
};
use crate::client::{
    render::Adapter,
    settings::{Bindings, Control, INTERFACE_SCALES, LABEL_WORDS, Quality, Settings, SettingsFile, check_label},
    state::ErrorNotice,
    widgets::{
        ACCENT, BAD, FAINT, Look, OnPress, button, caption, column, cycled, setting, small_button, stepper, text,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, save.run_if(resource_changed::<Settings>));
}

fn save(
    settings: Res<Settings>,
    mut store: ResMut<SettingsFile>,
    mut notice: ResMut<ErrorNotice>,
    mut saved: Local<Option<Settings>>,
) {
    if saved.replace(settings.clone()).is_some_and(|saved| saved != *settings)
        && let Err(fault) = store.save(&settings)
    {
        notice.0 = Some(fault);
    }
}

fn set_quality(world: &mut World, quality: Option<Quality>) {
    world.resource_mut::<Settings>().quality = quality;
    world.insert_resource(quality.unwrap_or(world.resource::<Adapter>().suits));
}

pub(super) fn build(
    settings: Res<Settings>,
    bindings: Bindings,
    screen: Res<MenuState>,
    adapter: Res<Adapter>,
    mut commands: Commands,
) {
    sheet(&mut commands, "Settings", 980.0, |page| {
        page.spawn(Node { column_gap: px(36), ..default() }).with_children(|columns| {
            columns
                .spawn(Node { width: px(380), ..column(9.0) })
                .with_children(|left| general(left, &settings, &screen, &adapter));
            for half in Control::ALL.chunks(Control::ALL.len().div_ceil(2)) {
                columns.spawn(Node { width: px(250), ..column(3.0) }).with_children(|keys| {
                    for &control in half {
                        let is_waiting = screen.typing == Some(Typing::Key(control));
                        let words = if is_waiting { "Press a key".into() } else { bindings.key_name(control) };
                        let press =
                            OnPress::edit(move |screen: &mut MenuState| screen.typing = Some(Typing::Key(control)));
                        let key = (
                            Node { width: px(110), ..column(0.0) },
                            children![small_button(&words, Look::chosen_if(is_waiting), press)],
                        );
                        keys.spawn(setting(control.name(), key));
                    }
                });
            }
        });
        foot(page, |foot| {
            let reset = OnPress::new(|world| {
                *world.resource_mut::<Settings>() = Settings::default();
                world.resource_mut::<MenuState>().typing = None;
                set_quality(world, None);
            });
            foot.spawn(caption("Click a key to change it. Changes are saved as you make them.", 14.0, FAINT));
            foot.spawn(button("Reset all", Look::Plain, reset));
        });
    });
}

fn general(left: &mut ChildSpawnerCommands, settings: &Settings, screen: &MenuState, adapter: &Adapter) {
    let percent = |share: f32| format!("{:.0}%", share * 100.0);
    let volume = |world: &mut World, by| {
        let volume = &mut world.resource_mut::<Settings>().volume;
        *volume = ((*volume * 10.0).round() + by as f32).clamp(0.0, 10.0) / 10.0;
    };
    left.spawn(setting("Volume", stepper(&percent(settings.volume), volume)));
    let quality = |world: &mut World, by| {
        set_quality(
            world,
            cycled(&[None, Some(Quality::Low), Some(Quality::High)], world.resource::<Settings>().quality, by),
        );
    };
    let name = settings.quality.map_or(format!("Automatic ({:?})", adapter.suits), |quality| format!("{quality:?}"));
    left.spawn(setting("Quality", stepper(&name, quality)));
    let scale = |world: &mut World, by| {
        let scale = &mut world.resource_mut::<Settings>().interface_scale;
        *scale = (((*scale * 8.0).round() + by as f32) / 8.0).clamp(*INTERFACE_SCALES.start(), *INTERFACE_SCALES.end());
    };
    left.spawn(setting("Interface scale", stepper(&percent(settings.interface_scale), scale)));
    let edge = |world: &mut World, _| world.resource_mut::<Settings>().edge_scroll ^= true;
    left.spawn(setting("Pan at the window's edge", stepper(if settings.edge_scroll { "On" } else { "Off" }, edge)));

    let typed = if let Some(Typing::Label(typed)) = &screen.typing { Some(typed.as_str()) } else { None };
    left.spawn((text("Banner labels", 15.0, ACCENT), Node { margin: px(14).top(), ..default() }));
    left.spawn(text_box(&settings.label, typed, Typing::Label(settings.label.clone())));
    left.spawn(match typed.map(check_label) {
        Some(Err(fault)) => text(format!("Not saved: {fault}"), 14.0, BAD),
        _ => text(format!("Click to type. A label can show {{{}}}", LABEL_WORDS.join("}, {")), 14.0, FAINT),
    });
}
