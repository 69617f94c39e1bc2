//! Ground from PNG files, as terrain tools and elevation services export them.

use std::sync::Arc;

use bevy::math::Vec2;
use flagfall::{Battle, Catalog};
use png::{BitDepth, ColorType};

use crate::support::{Folder, bystander, flag};

/// `pixel` gives the bytes of each, from its place across and down, each from 0 to 1.
fn png_of((width, height): (u32, u32), colour: ColorType, depth: BitDepth, pixel: impl Fn(Vec2) -> Vec<u8>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        // Backwards, so that an index is not its grey.
        encoder.set_palette((0..=255).rev().flat_map(|grey| [grey; 3]).collect::<Vec<u8>>());
    }
    let place = |index: u32| {
        Vec2::new((index % width) as f32 / (width - 1) as f32, (index / width) as f32 / (height - 1) as f32)
    };
    let pixels: Vec<u8> = (0..width * height).flat_map(|index| pixel(place(index))).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

fn grey16(size: (u32, u32), share: impl Fn(Vec2) -> f32) -> Vec<u8> {
    png_of(size, ColorType::Grayscale, BitDepth::Sixteen, |place| {
        ((share(place) * 65535.0).round() as u16).to_be_bytes().into()
    })
}

/// The field is 400 by 200 m, with black at 10 m and white at 50 m.
fn folder_with(picture: &[u8], more: &str) -> Folder {
    let folder = Folder::new();
    folder
        .file("assets/battlefields/Ground.png", picture)
        .field(&format!(r#"heightmap: Heightmap(file: "ground.png", low: 10, high: 50), {more}"#));
    folder.war(30.0, ("", &[flag("archers", "archers", (110.0, -80.0), "")]), ("", &[bystander()]));
    folder
}

fn battle_on(picture: &[u8], more: &str) -> Battle {
    Battle::new(Arc::new(Catalog::load(&folder_with(picture, more).files()).unwrap()), "test", 0).unwrap()
}

fn slope(place: Vec2) -> f32 {
    0.75 * place.x + 0.25 * place.y
}

#[test]
fn every_kind_and_size_of_picture_gives_the_same_ground() {
    let byte = |place| (slope(place) * 255.0).round() as u8;
    let word = |place| ((slope(place) * 65535.0).round() as u16).to_be_bytes();
    let packed = |base: u32| move |place| (base + (slope(place) * 9000.0).round() as u32).to_be_bytes()[1..].to_vec();
    let eight = |colour, pixel: &dyn Fn(Vec2) -> Vec<u8>| png_of((130, 77), colour, BitDepth::Eight, pixel);
    let pictures = [
        ("2 by 2", grey16((2, 2), slope)),
        ("large", grey16((2050, 1100), slope)),
        ("grey", eight(ColorType::Grayscale, &|place| vec![byte(place)])),
        ("alpha", eight(ColorType::GrayscaleAlpha, &|place| vec![byte(place), 128])),
        ("palette", eight(ColorType::Indexed, &|place| vec![255 - byte(place)])),
        ("RGB", eight(ColorType::Rgb, &|place| vec![byte(place); 3])),
        ("RGBA, 16 bits", png_of((64, 64), ColorType::Rgba, BitDepth::Sixteen, |place| word(place).repeat(4))),
        ("Terrain-RGB", eight(ColorType::Rgb, &packed(101_000))),
        ("Terrarium", eight(ColorType::Rgb, &packed(32_800 << 8))),
    ];
    for (name, picture) in pictures {
        let battle = battle_on(&picture, "");
        for place in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (0.3, 0.8), (0.61, 0.17)].map(Vec2::from) {
            let height = battle.height_at((place - 0.5) * battle.field_size());
            assert!((height - 10.0 - 40.0 * slope(place)).abs() < 0.1, "{name} at {place}: {height}");
        }
    }
}

#[test]
fn hills_add_to_it() {
    let battle = battle_on(&grey16((9, 9), |_| 0.5), "hills: [(at: (0, 0), radius: 50, height: 7)]");
    assert!(
        (battle.height_at(Vec2::ZERO) - 37.0).abs() < 0.01 && (battle.height_at(Vec2::X * 80.0) - 30.0).abs() < 0.01
    );
}

#[test]
fn eight_bits_leave_no_terraces_and_keep_a_cliff() {
    // Each level is 20 m wide.
    let level = |place: Vec2| (place.x * 20.0).round() as u8 + if place.y > 0.75 { 200 } else { 0 };
    let battle = battle_on(&png_of((401, 201), ColorType::Grayscale, BitDepth::Eight, |place| vec![level(place)]), "");
    let usual = 40.0 * 20.0 / 255.0 / 400.0;
    for x in (-170..170).step_by(2).map(|x| x as f32) {
        let rise = (battle.height_at(Vec2::new(x + 2.0, -40.0)) - battle.height_at(Vec2::new(x, -40.0))) / 2.0;
        assert!((0.7..1.3).contains(&(rise / usual)), "at {x}, the slope is {} times the true one", rise / usual);
    }
    assert!(battle.height_at(Vec2::new(0.0, 52.0)) - battle.height_at(Vec2::new(0.0, 48.0)) > 31.0);
}

#[test]
fn a_recording_carries_its_heightmap_and_no_other() {
    let rough =
        |place: Vec2| (place.x * 9173.0).sin().abs() * (place.y * 7919.0).cos().abs() / 100.0 + slope(place) * 0.99;
    let folder = folder_with(&grey16((65, 65), rough), "");
    let result = folder.json("simulate test --record own.flagfall");
    folder.file("assets/battlefields/other.png", grey16((500, 500), rough));
    folder.data("assets/battlefields", "other", r#"size: (100, 100), heightmap: (file: "other.png", high: 9)"#);
    folder.stdout("simulate test --record beside.flagfall");
    let bytes = |name| folder.path(name).metadata().unwrap().len();
    assert!(bytes("beside.flagfall") < bytes("own.flagfall") + 1000);

    folder.field("");
    assert_ne!(folder.json("simulate test")["hash"], result["hash"], "the ground counts in this battle");
    std::fs::remove_dir_all(folder.path("assets")).unwrap();
    assert_eq!(folder.json("simulate beside.flagfall"), result);
    folder.stdout("replay beside.flagfall --verify");
}

#[test]
fn a_picture_that_cannot_be_used_is_named_with_the_cause() {
    let sound = grey16((64, 64), slope);
    let coloured = png_of((8, 8), ColorType::Rgb, BitDepth::Eight, |place| vec![(place.x * 255.0) as u8, 200, 20]);
    let cases = [
        (&sound[..sound.len() / 2], "not a whole PNG"),
        (b"GIF89a", "not a whole PNG"),
        (b"", "not a whole PNG"),
        (&coloured, "it is in colour"),
        (&grey16((16_386, 2), slope), "over the limit of 16385 pixels"),
    ];
    for (picture, cause) in cases {
        let said = folder_with(picture, "").failure("simulate test");
        assert!(said.contains(cause) && said.contains("Ground.png") && said.contains("plain.ron:1:"), "{said}");
    }
    let folder = folder_with(&sound, "");
    assert!(
        folder
            .field(r#"heightmap: (file: "grond.png", high: 5)"#)
            .failure("simulate test")
            .contains("did you mean `ground.png`?")
    );
    assert!(
        folder
            .field(r#"heightmap: (file: "../../x.tif", high: 5)"#)
            .failure("simulate test")
            .contains("export it as one")
    );
}
