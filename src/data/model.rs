//! How a soldier, banner, missile or tree looks: a glTF file and how to play it.
//!
//! What a model names inside its file is looked up only by the client, so a battle can be fought without it.

use bevy::math::Vec3;

use super::{
    Catalog,
    fault::{Fault, suggest},
    fields::Fields,
    item::Item,
    source::Place,
    table::{Id, Table},
    tree::Value,
};

/// What a model can be seen to do, by the names that `clips` takes.
pub(crate) const MOTIONS: [&str; 14] =
    ["idle", "walk", "attack", "shoot", "die", "run", "cast", "brace", "hide", "sit", "sleep", "hit", "cheer", "ride"];

/// A name, and where it was written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Named {
    pub text: String,
    place: Place,
}

/// Each RON file in `assets/models/` holds one, and one can be written in place of any model's id.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    /// `file`, required: A `.glb` or `.gltf` file under `assets/models/`.
    pub file: Named,
    /// `scale` = 1: Makes it larger or smaller.
    pub scale: f32,
    /// `rotation` = (0, 0, 0): Degrees about x, y and z that stand it upright and make it face +z.
    pub rotation: Vec3,
    /// `stride, run_stride` = measured: Metres covered by one cycle of `walk` and of `run`, before scaling.
    pub strides: [Option<f32>; 2],
    /// `clips` = guessed from their names: `Clips(..)`, with a clip's name for any of `idle`, `walk`, `attack`,
    /// `shoot`, `die`, `run`, `cast`, `brace`, `hide`, `sit`, `sleep`, `hit`, `cheer` and `ride`.
    // In the order of `MOTIONS`.
    pub clips: [Option<Named>; MOTIONS.len()],
    /// `team` = materials whose names start with `team`: The materials or nodes that take the army's colour.
    pub team: Option<Vec<Named>>,
    /// `hide`: The materials or nodes that are not drawn.
    pub hide: Vec<Named>,
    /// `attachments`: A list of `Attachment`.
    pub attachments: Vec<Fitting>,
    /// `mount`: A `Mount`, which it rides.
    pub mount: Option<Fitting>,
    /// `carrier`: The model of the soldier who has the banner.
    pub carrier: Option<ModelRef>,
    // From its unit's items. A joint that it lacks is no fault, since one item serves many models.
    pub worn: Vec<Fitting>,
    pub emptied: Vec<Named>,
}

/// Written `Attachment(..)` or `Mount(..)`. Another model, joined at a joint.
#[derive(Clone, Debug)]
pub(crate) struct Fitting {
    /// `model`, required: An id, a glTF file's name, or a `Model`.
    pub model: ModelRef,
    /// `joint`, required: Of the bearer for an attachment, and the mount's own for a mount.
    pub joint: Named,
    /// `offset` = (0, 0, 0): Metres from that joint.
    pub offset: Vec3,
    /// `rotation` = (0, 0, 0): Degrees about x, y and z.
    pub rotation: Vec3,
}

#[derive(Clone, Debug)]
pub(crate) enum ModelRef {
    Shelved(Id<Model>),
    Own(Box<Model>),
}

impl Default for ModelRef {
    fn default() -> Self {
        Self::Shelved(Id::default())
    }
}

impl Named {
    fn read(item: Item) -> Self {
        let text = item.label();
        Self { place: if text.is_empty() { Place::default() } else { item.place() }, text }
    }

    /// One name, or a list of them.
    pub(super) fn read_all(item: Item) -> Vec<Self> {
        item.scalar::<String>().map_or_else(|| item.list(Self::read), |_| vec![Self::read(item)])
    }

    pub fn is(&self, name: &str) -> bool {
        self.text.eq_ignore_ascii_case(name.trim())
    }

    pub fn fault(&self, cause: String) -> Fault {
        Fault::new(&self.place, cause)
    }

    pub fn warning(&self, cause: String) -> Fault {
        Fault::warning(&self.place, cause)
    }

    /// The fault of naming a `noun` that `file` lacks. It lists every one that there is.
    pub fn not_in<'a>(&self, file: &Self, noun: &str, names: impl Iterator<Item = &'a str>) -> Fault {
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

impl Model {
    /// A file as it is.
    pub fn plain(file: Named) -> Self {
        Self {
            file,
            scale: 1.0,
            rotation: Vec3::ZERO,
            strides: [None; 2],
            clips: Default::default(),
            team: None,
            hide: Vec::new(),
            attachments: Vec::new(),
            mount: None,
            carrier: None,
            worn: Vec::new(),
            emptied: Vec::new(),
        }
    }

    pub(super) fn read(fields: &Fields, shelf: &Table<Self>) -> Self {
        let fitting = |fields: &Fields| Fitting::read(fields, shelf);
        let clips = |fields: &Fields| MOTIONS.map(|motion| fields.optional(motion).map(Named::read));
        Self {
            file: Named::read(fields.required("file")),
            scale: fields.optional("scale").map_or(1.0, |item| item.real(0.001..=1000.0)),
            rotation: fields.optional("rotation").map_or(Vec3::ZERO, |item| item.triple(-360.0..=360.0)),
            strides: ["stride", "run_stride"].map(|name| fields.optional(name).map(|item| item.real(0.01..=1000.0))),
            clips: fields.part("clips", "Clips", clips).unwrap_or_default(),
            team: fields.optional("team").map(Named::read_all),
            hide: fields.optional("hide").map(Named::read_all).unwrap_or_default(),
            attachments: fields.parts("attachments", "Attachment", fitting),
            mount: fields.part("mount", "Mount", fitting),
            carrier: fields.optional("carrier").map(|item| shelf.pick(item)),
            worn: Vec::new(),
            emptied: Vec::new(),
        }
    }
}

impl Fitting {
    pub(super) fn read(fields: &Fields, shelf: &Table<Model>) -> Self {
        Self {
            model: shelf.pick(fields.required("model")),
            joint: Named::read(fields.required("joint")),
            offset: fields.optional("offset").map_or(Vec3::ZERO, |item| item.triple(-1000.0..=1000.0)),
            rotation: fields.optional("rotation").map_or(Vec3::ZERO, |item| item.triple(-360.0..=360.0)),
        }
    }
}

impl Table<Model> {
    /// An id, a file, or a struct that describes a model.
    pub(super) fn pick(&self, item: Item) -> ModelRef {
        let own = |model| ModelRef::Own(Box::new(model));
        match item.node.map(|node| &node.value) {
            Some(Value::Struct { .. } | Value::Tuple { .. }) => {
                own(item.record("Model", |fields| Model::read(fields, self)))
            }
            _ if item.scalar::<String>().is_some_and(|name| super::meshes::is_gltf(&name)) => {
                own(Model::plain(Named::read(item)))
            }
            _ => ModelRef::Shelved(item.reference(self)),
        }
    }

    pub(super) fn pick_or(&self, item: Option<Item>, shipped: &str) -> ModelRef {
        item.map_or_else(|| self.shipped(shipped), |item| self.pick(item))
    }

    /// A later layer can replace a shipped model but never remove it.
    pub fn shipped(&self, id: &str) -> ModelRef {
        ModelRef::Shelved(self.find(id).unwrap_or_default())
    }
}

impl Catalog {
    pub(crate) fn model<'a>(&'a self, model: &'a ModelRef) -> &'a Model {
        match model {
            ModelRef::Shelved(id) => &self.models[*id],
            ModelRef::Own(model) => model,
        }
    }

    /// Differs between two catalogs if any model, or the use made of one, does.
    pub(crate) fn look(&self) -> u64 {
        let units = self.units.all().map(|unit| (&unit.model, &unit.banner, &unit.carrier, unit.has_a_man_to_spare()));
        let ground = self
            .terrain
            .all()
            .map(|ground| (ground.passable, ground.colour, ground.surface, &ground.scatter, &ground.landmark));
        let (units, ground): (Vec<_>, Vec<_>) = (units.collect(), ground.collect());
        let mut look = xxhash_rust::xxh3::Xxh3::new();
        look.update(format!("{:?}", (&self.models, &self.missiles, units, ground)).as_bytes());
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
        let named = units.chain(armies).flatten().chain(scenery).chain(missiles).chain(gear).chain(pickups);
        self.models.iter().map(|(_, model)| model).chain(named.map(|model| self.model(model)))
    }
}
