//! The many ways in which a glTF file can say the same thing must all draw the same picture.

use image::{RgbImage, RgbaImage};
use serde_json::{Value, json};

use crate::support::{Folder, assert_near, bystander, flag, number};

const CORNERS: [[f32; 3]; 4] = [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [-1.0, 2.0, 0.0], [1.0, 2.0, 0.0]];
const UVS: [[f32; 2]; 4] = [[0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 0.0]];
const YELLOW: [u8; 4] = [255, 230, 0, 255];
const CYAN: [u8; 4] = [0, 230, 255, 100];
const CAMERA: &str = "--look-at 0,0 --distance 10 --facing 180";

/// A square with one side, which faces +z. Its texture is yellow, but for a top left quarter of faint cyan.
struct Card {
    json: Value,
    buffer: Vec<u8>,
    /// More fields of its `Model`.
    fields: &'static str,
}

impl Card {
    fn new() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Card", "mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}], "images": [{"uri": "card.png"}], "bufferViews": [], "accessors": [],
        });
        let mut card = Self { json, buffer: Vec::new(), fields: "" };
        card.attribute("POSITION", CORNERS);
        card.attribute("TEXCOORD_0", UVS);
        card.indices(&[0, 1, 2, 2, 1, 3]);
        card
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let items = self.json[list].as_array_mut().unwrap();
        items.push(item);
        items.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, bytes: &[u8], component: u32, width: usize, count: usize) -> usize {
        let view = self.view(bytes);
        let shape = ["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1];
        self.push("accessors", json!({"bufferView": view, "componentType": component, "type": shape, "count": count}))
    }

    fn floats<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        let bytes: Vec<_> = values.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect();
        self.accessor(&bytes, 5126, N, values.len())
    }

    fn attribute<const N: usize>(&mut self, name: &str, values: [[f32; N]; 4]) {
        self.primitive()["attributes"][name] = self.floats(&values).into();
    }

    fn indices(&mut self, indices: &[u8]) {
        self.primitive()["indices"] = self.accessor(indices, 5121, 1, indices.len()).into();
    }

    fn transform_texture(&mut self, transform: Value) {
        self.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
            json!({"KHR_texture_transform": transform});
    }

    /// A clip with no name, which holds the card so many metres up.
    fn lift(&mut self, metres: f32) -> Value {
        let times = self.floats(&[[2.0], [3.0]]);
        let places = self.floats(&[[0.0, metres, 0.0]; 2]);
        json!({
            "samplers": [{"input": times, "output": places}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
        })
    }

    fn folder(mut self) -> Folder {
        let folder = Folder::new();
        self.json["buffers"] = json!([{"uri": "card.bin", "byteLength": self.buffer.len()}]);
        folder.file("assets/models/card.gltf", self.json.to_string()).file("assets/models/card.bin", &self.buffer);
        let texture = RgbaImage::from_fn(2, 2, |x, y| if (x, y) == (0, 0) { CYAN } else { YELLOW }.into());
        texture.save(folder.path("assets/models/card.png")).unwrap();
        let model = format!(r#"(file: "card.gltf", {})"#, self.fields);
        folder.unit("mine", &format!(r#"extends: "foot", soldiers: 1, model: {model}"#));
        folder.scenario(5.0, &[flag("a", "mine", (0.0, 0.0), "")], &[bystander()]);
        folder
    }
}

fn card(change: impl FnOnce(&mut Card)) -> Folder {
    let mut card = Card::new();
    change(&mut card);
    card.folder()
}

fn yellow(picture: &RgbImage) -> usize {
    picture.pixels().filter(|pixel| pixel[0] > 120 && pixel[1] > 110 && pixel[2] < 40).count()
}

fn cyan(picture: &RgbImage) -> usize {
    picture.pixels().filter(|pixel| pixel[0] < 40 && pixel[1] > 110 && pixel[2] > 120).count()
}

fn differing(one: &RgbImage, other: &RgbImage) -> usize {
    one.pixels().zip(other.pixels()).filter(|(a, b)| (0..3).any(|part| a[part].abs_diff(b[part]) > 12)).count()
}

const SPELLINGS: [(&str, fn(&mut Card)); 9] = [
    ("a strip", |card| {
        card.indices(&[0, 1, 2, 3]);
        card.primitive()["mode"] = 5.into();
    }),
    ("a fan", |card| {
        card.indices(&[0, 1, 3, 2]);
        card.primitive()["mode"] = 6.into();
    }),
    ("quantised", |card| {
        let shorts =
            CORNERS.map(|[x, y, z]| [x / 2.0, y / 2.0, z, 0.0].map(|part| ((part * 32767.0) as i16).to_le_bytes()));
        let positions = card.accessor(shorts.as_flattened().as_flattened(), 5122, 3, 4);
        card.json["accessors"][positions]["normalized"] = true.into();
        card.json["bufferViews"][positions]["byteStride"] = 8.into();
        card.json["nodes"][0]["scale"] = json!([2, 2, 2]);
        let uvs = card.accessor(UVS.map(|uv| uv.map(|part| part as u8 * 100)).as_flattened(), 5121, 2, 4);
        card.transform_texture(json!({"scale": [0.01, 0.01]}));
        card.primitive()["attributes"] = json!({"POSITION": positions, "TEXCOORD_0": uvs});
        card.json["extensionsRequired"] = json!(["KHR_mesh_quantization", "KHR_texture_transform"]);
    }),
    ("sparse, over other values and over none", |card| {
        card.attribute("POSITION", [CORNERS[0], CORNERS[1], CORNERS[2], [9.0; 3]]);
        let positions = card.primitive()["attributes"]["POSITION"].as_u64().unwrap() as usize;
        let sparse = |card: &mut Card, indices: &[u8], values: &[f32]| {
            let values: Vec<_> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
            json!({
                "count": indices.len(), "values": {"bufferView": card.view(&values)},
                "indices": {"bufferView": card.view(indices), "componentType": 5121},
            })
        };
        card.json["accessors"][positions]["sparse"] = sparse(card, &[3], &CORNERS[3]);
        let uvs = sparse(card, &[0, 1, 3], [UVS[0], UVS[1], UVS[3]].as_flattened());
        card.json["accessors"][1] = json!({"componentType": 5126, "type": "VEC2", "count": 4, "sparse": uvs});
    }),
    ("mirrored", |card| {
        card.attribute("POSITION", CORNERS.map(|[x, y, z]| [-x, y, z]));
        card.attribute("NORMAL", [[0.0, 0.0, 1.0]; 4]);
        card.indices(&[0, 2, 1, 2, 3, 1]);
        card.json["nodes"][0]["scale"] = json!([-1, 1, 1]);
    }),
    ("a turned texture on a second set of coordinates", |card| {
        card.attribute("TEXCOORD_0", [[0.0; 2]; 4]);
        card.attribute("TEXCOORD_1", UVS.map(|[u, v]| [-v / 2.0, u - 0.25]));
        let turn = std::f32::consts::FRAC_PI_2;
        card.transform_texture(json!({"texCoord": 1, "rotation": turn, "scale": [2, 1], "offset": [0.25, 0]}));
    }),
    ("a mirrored repeat, below zero", |card| {
        card.attribute("TEXCOORD_0", UVS.map(|[u, v]| [-u, v - 3.0]));
        card.json["samplers"] = json!([{"wrapS": 33648}]);
        card.json["textures"][0]["sampler"] = 0.into();
    }),
    ("facing backward, and turned", |card| {
        card.attribute("POSITION", CORNERS.map(|[x, y, z]| [-x, y, -z]));
        card.fields = "rotation: (0, 180, 0)";
    }),
    ("put in place by a morph target and a clip with no name", |card| {
        card.attribute("POSITION", CORNERS.map(|[x, y, z]| [x - 1.0, y - 5.0, z]));
        card.primitive()["targets"] = json!([{"POSITION": card.floats(&[[2.0, 0.0, 0.0]; 4])}]);
        card.json["meshes"][0]["weights"] = json!([0.5]);
        let mut clip = card.lift(5.0);
        clip["channels"].as_array_mut().unwrap().push(json!({"sampler": 0, "target": {"path": "pointer"}}));
        card.json["animations"] = json!([clip]);
    }),
];

#[test]
fn every_spelling_of_a_card_draws_the_same() {
    let plain = card(|_| {}).shot(CAMERA);
    assert!(yellow(&plain) > 1500 && cyan(&plain) > 500, "{} {}", yellow(&plain), cyan(&plain));
    for (name, change) in SPELLINGS {
        let folder = card(change);
        folder.stdout("check --strict");
        let differing = differing(&plain, &folder.shot(CAMERA));
        assert!(differing < 150, "{name}: {differing} pixels differ");
    }
}

fn cut_at(card: &mut Card, cutoff: f64) {
    card.json["materials"][0]["alphaMode"] = "MASK".into();
    card.json["materials"][0]["alphaCutoff"] = cutoff.into();
}

#[test]
fn a_cut_out_follows_its_cutoff_even_in_the_armys_colour() {
    let [kept, cut] = [0.3, 0.45].map(|cutoff| card(|card| cut_at(card, cutoff)).shot(CAMERA));
    assert!(cyan(&kept) > 500 && cyan(&cut) < 30 && yellow(&cut) > 1500, "{} {}", cyan(&kept), cyan(&cut));
    let dyed = card(|card| {
        cut_at(card, 0.45);
        card.fields = r#"team: "Card""#;
    });
    assert_near(differing(&cut, &dyed.shot(CAMERA)) as f64, yellow(&cut) as f64, 250.0);
}

#[test]
fn what_is_cut_out_has_no_height_and_casts_no_shadow() {
    // Only its bottom half is opaque.
    let masked = card(|card| {
        cut_at(card, 0.5);
        card.attribute("TEXCOORD_0", UVS.map(|[_, v]| [0.25, 0.25 + v / 2.0]));
        card.json["materials"][0]["doubleSided"] = true.into();
    });
    assert_near(number(&masked.json("models mine")[0]["height"]), 1.0, 0.1);
    let half = card(|card| {
        card.attribute("POSITION", CORNERS.map(|[x, y, z]| [x, y / 2.0, z]));
        card.attribute("TEXCOORD_0", [[0.75; 2]; 4]);
        card.json["materials"][0]["doubleSided"] = true.into();
    });
    let [masked, half] = [masked, half].map(|folder| {
        folder.stdout(&format!("shot test --out shot.png --size 480x270 --quality high --no-hud {CAMERA}"));
        image::open(folder.path("shot.png")).unwrap().to_rgb8()
    });
    assert!(differing(&masked, &half) < 150, "{}", differing(&masked, &half));
}

#[test]
fn clips_with_no_names_are_known_by_their_places() {
    let with_clips = |fields| {
        card(|card| {
            card.json["animations"] = json!([card.lift(1.0), card.lift(3.0)]);
            card.fields = fields;
        })
    };
    let warning = with_clips("").failure("check --strict");
    assert!(warning.contains("units/mine.ron:1:") && warning.contains("`animation_0`, `animation_1`"), "{warning}");
    let named = with_clips(r#"clips: (idle: "animation_1", walk: "animation_0")"#);
    named.stdout("check --strict");
    assert_near(number(&named.json("models mine")[0]["height"]), 5.0, 0.01);
}

#[test]
fn a_model_in_the_wrong_units_is_remarked_on() {
    for (fields, size) in [("scale: 39.5", "is 79 m tall"), ("scale: 0.01", "is 0.020 m tall")] {
        let folder = card(|card| card.fields = fields);
        folder.stdout("check");
        let warning = folder.failure("check --strict");
        assert!(warning.contains("units/mine.ron:1:") && warning.contains(size), "{warning}");
        assert!(String::from_utf8_lossy(&folder.run("models mine").stderr).contains(size));
    }
    let giant = card(|card| card.fields = "scale: 10");
    giant.file("units/mine.ron", giant.read("units/mine.ron").replace("soldiers: 1", "soldiers: 1, spacing: 8"));
    giant.stdout("check --strict");
}

#[test]
fn an_accessor_that_lies_is_a_fault() {
    let faults: [(&str, fn(&mut Card)); 3] = [
        ("reaches past its data", |card| {
            let view = card.view(&[200]);
            card.json["accessors"][0]["sparse"] = json!({"count": 1, "values": {"bufferView": 0}, "indices": {"bufferView": view, "componentType": 5121}});
        }),
        ("more than 67108864 numbers", |card| {
            card.json["accessors"][0] = json!({"componentType": 5126, "type": "VEC3", "count": 4_000_000_000_u64});
        }),
        ("`EXT_mesh_gpu_instancing`", |card| card.json["extensionsRequired"] = json!(["EXT_mesh_gpu_instancing"])),
    ];
    for (cause, change) in faults {
        let error = card(change).failure("check");
        assert!(error.contains("assets/models/card.gltf") && error.contains(cause), "{error}");
    }
}
