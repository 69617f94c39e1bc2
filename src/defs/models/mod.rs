//! How a soldier, banner, missile or tree looks: a glTF file and how to play it.
//!
//! What a model names inside its file is looked up only by the client, so a battle can be fought without it.

mod meshes;

use bevy::{
    math::Vec3,
    reflect::{Reflect, Typed},
};
use serde::{Deserialize, Serialize};

use crate::files::CustomForm;
use crate::{
    defs::{Catalog, checks},
    files::{
        CustomValue, Deferred, Diagnostic, Holds, Id, Literal, OneOrMany, Otherwise, Span, StructName, Table, Title,
        Value, ValueReader, ValueWriter, blank_of, by_default, custom, defaults, finish, link_to, measured, metres,
        suggest,
    },
};
use meshes::is_gltf;
pub(crate) use meshes::{MESH_EXTENSIONS, MeshFile};

/// What a model can be seen to do, by the names that `clips` takes.
pub(crate) const MOTIONS: [&str; 16] = [
    "idle", "walk", "attack", "shoot", "die", "run", "cast", "brace", "hide", "sit", "sleep", "hit", "cheer", "rear",
    "fly", "ride",
];

/// A name, and where it was written.
#[derive(Reflect, Clone, Debug, Default, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub(crate) struct Named {
    pub text: String,
    #[reflect(ignore)]
    #[serde(skip)]
    span: Span,
}

/// Each RON file in `assets/models/` holds one, and one can be written in place of any model's id.
#[derive(Reflect, Clone, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::model))]
pub(crate) struct Model {
    /// A `.glb` or `.gltf` file under `assets/models/`.
    pub file: Named,
    /// Makes it larger or smaller.
    #[reflect(@by_default(1), @0.001..=1000.0)]
    pub scale: f32,
    /// The turns about x, y and z that stand it upright and make it face +z.
    #[reflect(@by_default(Vec3::ZERO), @measured(-360.0..=360.0, "°"))]
    pub rotation: Vec3,
    /// What one cycle of `walk` covers, before scaling.
    #[reflect(@Otherwise("measured"), @metres(0.01..=1000.0))]
    pub stride: Option<f32>,
    /// The same for `run`.
    #[reflect(@Otherwise("measured"), @metres(0.01..=1000.0))]
    pub run_stride: Option<f32>,
    /// A clip's name for any of `idle`, `walk`, `attack`, `shoot`, `die`, `run`, `cast`, `brace`, `hide`, `sit`,
    /// `sleep`, `hit`, `cheer`, `rear`, `fly` and `ride`.
    ///
    /// They are in the order of [`MOTIONS`].
    #[reflect(@Deferred, @Holds("`Clips(..)`"), @Otherwise("guessed from their names"))]
    pub clips: [Option<Named>; MOTIONS.len()],
    /// The materials or nodes that take the army's colour.
    #[reflect(@OneOrMany, @Otherwise("materials whose names start with `team`"))]
    pub team: Option<Vec<Named>>,
    /// The materials or nodes that are not drawn.
    #[reflect(@OneOrMany)]
    pub hide: Vec<Named>,
    /// The nodes that a routing soldier throws away, with whatever is attached to them.
    #[reflect(@OneOrMany, @Otherwise("nodes with `shield` in their names"))]
    pub shield: Option<Vec<Named>>,
    /// What it holds or wears.
    pub attachments: Vec<Fitting>,
    /// What it rides.
    #[reflect(@StructName("Mount"))]
    pub mount: Option<Fitting>,
    /// The model of the soldier who has the banner.
    pub carrier: Option<ModelRef>,
    /// `stride` and `run_stride`.
    #[reflect(ignore)]
    pub strides: [Option<f32>; 2],
    /// From its unit's items. A joint that it lacks is no fault, since one item serves many models.
    #[reflect(ignore)]
    pub worn: Vec<Fitting>,
    /// The joints that those items replace.
    #[reflect(ignore)]
    pub emptied: Vec<Named>,
}

/// Another model, joined at a joint.
#[derive(Reflect, Clone, Debug, Serialize, Deserialize)]
#[reflect(@StructName("Attachment"), @Title("Attachment or Mount"))]
pub(crate) struct Fitting {
    /// What is joined.
    pub model: ModelRef,
    /// Of the bearer for an attachment, and the mount's own for a mount.
    pub joint: Named,
    /// From that joint.
    #[reflect(@by_default(Vec3::ZERO), @metres(-1000.0..=1000.0))]
    pub offset: Vec3,
    /// About x, y and z.
    #[reflect(@by_default(Vec3::ZERO), @measured(-360.0..=360.0, "°"))]
    pub rotation: Vec3,
}

#[derive(Reflect, Clone, Debug, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub(crate) enum ModelRef {
    Listed(Id<Model>),
    Own(#[reflect(ignore, default = "blank_model")] Box<Model>),
}

fn blank_model() -> Box<Model> {
    Box::new(blank_of())
}

impl Default for ModelRef {
    fn default() -> Self {
        Self::Listed(Id::default())
    }
}

impl Named {
    pub fn is(&self, name: &str) -> bool {
        self.text.eq_ignore_ascii_case(name.trim())
    }

    pub fn fault(&self, cause: String) -> Diagnostic {
        Diagnostic::new(&self.span, cause)
    }

    pub fn warning(&self, cause: String) -> Diagnostic {
        Diagnostic::warning(&self.span, cause)
    }

    /// The fault of naming a `noun` that `file` lacks. It lists every one that there is.
    pub fn not_in<'a>(&self, file: &Self, noun: &str, names: impl Iterator<Item = &'a str>) -> Diagnostic {
        let mut listed: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        listed.sort_unstable();
        listed.dedup();
        let guess = Some(suggest(&self.text, listed.iter().copied())).filter(|guess| guess.ends_with('?'));
        let all = match listed.is_empty() {
            true => "it has none".to_owned(),
            false => format!("it has `{}`", listed.join("`, `")),
        };
        let help = guess.map_or(all.clone(), |guess| format!("{guess}\n{all}"));
        self.fault(format!("`{}` has no {noun} `{}`", file.text, self.text)).help(help)
    }
}

impl CustomValue for Named {
    fn holds() -> String {
        "text".into()
    }

    fn read(value: ValueReader) -> Option<Self> {
        let text = value.label();
        Some(Self { span: if text.is_empty() { Span::default() } else { value.span() }, text })
    }
}

impl CustomValue for ModelRef {
    fn holds() -> String {
        format!("id, glTF file's name or {}", link_to(Model::type_info()))
    }

    fn forms() -> Vec<CustomForm> {
        vec![CustomForm::IdOf(Model::type_info()), CustomForm::Like(Model::type_info())]
    }

    fn read(value: ValueReader) -> Option<Self> {
        Some(match value.node.map(|node| &node.value) {
            Some(Value::Struct { .. } | Value::Tuple { .. }) => Self::Own(Box::new(value.read())),
            _ if value.scalar::<String>().is_some_and(|name| is_gltf(&name)) => {
                Self::Own(Box::new(Model { file: value.read(), ..defaults(value.context) }))
            }
            _ => Self::Listed(value.read()),
        })
    }

    fn write(&self, writer: ValueWriter) -> Option<Literal> {
        match self {
            Self::Listed(id) => id.write(writer),
            Self::Own(_) => None,
        }
    }
}

impl Table<Model> {
    /// A later layer can replace a shipped model but never remove it.
    pub fn shipped(&self, id: &str) -> ModelRef {
        ModelRef::Listed(self.find(id).unwrap_or_default())
    }
}

impl Catalog {
    pub(crate) fn model<'a>(&'a self, model: &'a ModelRef) -> &'a Model {
        match model {
            ModelRef::Listed(id) => &self.models[*id],
            ModelRef::Own(model) => model,
        }
    }

    /// Differs between two catalogs if any model, or the use made of one, does.
    pub(crate) fn look(&self) -> u64 {
        let units = self.units.all().map(|unit| (&unit.model, &unit.banner, &unit.carrier, unit.has_a_man_to_spare()));
        let ground = self.terrain.all().map(|ground| {
            (ground.passable, ground.colour, ground.surface, ground.pools, &ground.scatter, &ground.landmark)
        });
        let models: Vec<_> = self.models.all().collect();
        let missiles: Vec<_> = self.missiles.all().collect();
        let parts = (models, missiles, units.collect::<Vec<_>>(), ground.collect::<Vec<_>>());
        let mut look = xxhash_rust::xxh3::Xxh3::new();
        look.update(&serde_json::to_vec(&parts).expect("a definition has no map to fail on"));
        self.meshes.iter().for_each(|(_, mesh)| look.update(&mesh.bytes));
        look.digest()
    }

    /// Every model that a file describes, but for those inside another.
    pub(crate) fn all_models(&self) -> impl Iterator<Item = &Model> {
        let units =
            self.units.iter().flat_map(|(_, unit)| [Some(&unit.model), unit.banner.as_ref(), unit.carrier.as_ref()]);
        let armies = self.scenarios.iter().flat_map(|(_, scenario)| &scenario.armies).map(|army| army.banner.as_ref());
        let scenery = self
            .terrain
            .iter()
            .flat_map(|(_, terrain)| terrain.scatter.iter().map(|scatter| &scatter.model).chain(&terrain.landmark));
        let missiles = self.missiles.iter().map(|(_, missile)| &missile.model);
        let gear =
            self.items.iter().flat_map(|(_, item)| item.attachments.iter().map(|held| &held.model).chain(&item.banner));
        let pickups = self.scenarios.iter().flat_map(|(_, scenario)| &scenario.pickups).map(|pickup| &pickup.model);
        let rocks = self.battlefields.all().flat_map(|field| &field.rocks).map(|rock| rock.model.as_ref());
        let named = units
            .chain(armies)
            .chain(self.factions.all().map(|faction| faction.banner.as_ref()))
            .chain(rocks)
            .flatten()
            .chain(scenery)
            .chain(missiles)
            .chain(gear)
            .chain(pickups);
        self.models.iter().map(|(_, model)| model).chain(named.map(|model| self.model(model)))
    }
}
