//! The shapes that a Flag takes, all made from the one list of its components in `mechanics/mod.rs`.

use bevy::prelude::*;
use serde::Serialize;

use super::{Battle, FlagBundle, FlagMut, Reload};
use crate::{defs::Unit, files::Id};

/// Something that every Flag has. Each method has a default, so the least is `impl FlagComponent for X {}`.
pub(super) trait FlagComponent: Component + Clone + Default + Serialize {
    /// For a Flag of this unit that is taking the field.
    fn spawn(_battle: &Battle, _unit: Id<Unit>) -> Self {
        Self::default()
    }

    /// Fits the Flag to new data.
    fn reload(_flag: &mut FlagMut, _reload: &Reload) {}

    /// Whether the Flag could have it on this tick, for one that comes from another machine. Its unit is known, and so
    /// are the Flags, gates and the like that it names.
    fn fits(_flag: &FlagBundle, _battle: &Battle, _tick: u64) -> bool {
        true
    }

    /// Into the snapshot or the view. A component that holds a list overrides this, since a tick must not allocate.
    #[inline(always)]
    fn copy_from(&mut self, other: &Self) {
        *self = other.clone();
    }
}

/// Takes `field: Type,` for each component, with `=> snapshot` or `=> view` before the comma if others may read it.
// The two lifetimes are never given. A repetition needs a variable in it, and they stand for the markers.
macro_rules! flag_components {
    ($(
        $field:ident: $component:ty
        $(=> snapshot $($in_snapshot:lifetime)?)?
        $(=> view $($in_view:lifetime)?)?,
    )*) => {
        pub(super) mod shapes {
            use bevy::{ecs::query::QueryData, prelude::*};

            use super::*;
            use $crate::{
                battle::{Activity, Battle, FormationShape, Flag, FlagComponent, Ground, Reload, flag_index::SnapshotCache},
                defs::{Order, Unit},
                files::Id,
            };

            /// A whole Flag. It is spawned, hashed and rewound only as this, so no component can be left out.
            #[derive(Bundle, Clone, serde::Serialize, serde::Deserialize)]
            pub(in $crate::battle) struct FlagBundle {
                pub name: Name,
                pub flag: Flag,
                $(pub $field: $component,)*
            }

            impl FlagBundle {
                pub fn new(battle: &Battle, unit: Id<Unit>) -> Self {
                    Self { name: default(), flag: default(), $($field: FlagComponent::spawn(battle, unit),)* }
                }

                pub fn fits(&self, battle: &Battle, tick: u64) -> bool {
$(<$component>::fits(self, battle, tick))&&*
                }

                pub fn of(entity: EntityRef) -> Self {
                    let (name, flag) = entity.components::<(&Name, &Flag)>();
                    Self { name: name.clone(), flag: *flag, $($field: entity.components::<&$component>().clone(),)* }
                }
            }

            #[derive(QueryData)]
            #[query_data(mutable)]
            pub(in $crate::battle) struct FlagQuery {
                pub name: &'static Name,
                pub flag: &'static mut Flag,
                $(pub $field: &'static mut $component,)*
            }

            /// One Flag's components, lent to a step or a Command.
            pub(in $crate::battle) struct FlagMut<'a> {
                pub name: &'a Name,
                pub flag: &'a mut Flag,
                $(pub $field: &'a mut $component,)*
            }

            impl<'a> FlagMut<'a> {
                pub fn of(item: FlagQueryItem<'a, '_>) -> Self {
                    Self { name: item.name, flag: item.flag.into_inner(), $($field: item.$field.into_inner(),)* }
                }

                #[inline(always)]
                pub fn reborrow(&mut self) -> FlagMut<'_> {
                    FlagMut { name: self.name, flag: self.flag, $($field: self.$field,)* }
                }

                /// It keeps its name.
                pub fn replace(self, bundle: FlagBundle) {
                    *self.flag = bundle.flag;
                    $(*self.$field = bundle.$field;)*
                }

                pub fn reload(&mut self, reload: &Reload) {
                    $(<$component>::reload(self, reload);)*
                }
            }

            /// What other Flags can know of one in a tick. It is `pub` only to be a `Deref` target, and is no promise.
            #[doc(hidden)]
            #[derive(Clone, Default, Deref)]
            pub struct FlagSnapshot {
                #[deref]
                flag: Flag,
                $($($($in_snapshot)? pub(crate) $field: $component,)?)*
                pub(crate) ground: Ground,
                /// Metres a second over the last tick.
                pub(crate) velocity: Vec2,
                pub(crate) radius: f32,
                /// Metres above the ground, on a wall or on the way up one.
                pub(crate) rise: f32,
                pub(in $crate::battle) cache: SnapshotCache,
            }

            impl FlagSnapshot {
                /// With no soldiers, and nowhere.
                pub(in $crate::battle) fn of(flag: Flag) -> Self {
                    Self { flag, ..default() }
                }

                #[inline]
                pub(in $crate::battle) fn copy_components(&mut self, own: &FlagMut) {
                    self.flag = *own.flag;
                    $($($($in_snapshot)? self.$field.copy_from(own.$field);)?)*
                }
            }

            /// One Flag in a [`BattleView`](crate::BattleView).
            #[derive(Clone, Default, Deref)]
            pub struct FlagView {
                #[deref]
                pub(in $crate::battle) snapshot: FlagSnapshot,
                $($($($in_view)? pub(crate) $field: $component,)?)*
                pub(crate) activity: Activity,
                /// The ground has squeezed it, so it follows its path like a column.
                pub(crate) narrowed: bool,
                /// The ground that it stands on or is marching to, if it means to stay there.
                pub(crate) claim: Option<Footprint>,
                pub(crate) running: bool,
                pub(crate) wanted_shape: FormationShape,
                pub(crate) habits: orders::Habits,
                pub(crate) stamina: f64,
                pub(crate) orders: Vec<Order>,
                pub(crate) ahead: Vec<Vec2>,
                pub(crate) behind: Vec<Vec2>,
            }

            impl FlagView {
                #[inline]
                pub(in $crate::battle) fn copy_shown_components(&mut self, own: &FlagMut) {
                    $($($($in_view)? self.$field.copy_from(own.$field);)?)*
                }
            }
        }
    };
}

pub(super) use flag_components;
