//! What the camera hears.

use std::fs;

use crate::support::{Folder, bystander, flag};

/// Left and right, from −1 to 1.
fn listen(folder: &Folder, camera: &str) -> Vec<[f64; 2]> {
    folder.shot(&format!("--at 4 --sound heard.wav --distance 30 --facing 0 --look-at {camera}"));
    samples_of(folder)
}

fn samples_of(folder: &Folder) -> Vec<[f64; 2]> {
    let wav = fs::read(folder.path("heard.wav")).unwrap();
    let samples: Vec<_> =
        wav[44..].as_chunks().0.iter().map(|bytes| f64::from(i16::from_le_bytes(*bytes)) / 32_767.0).collect();
    samples.as_chunks().0.to_vec()
}

fn loudness(samples: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|ear| (samples.iter().map(|pair| pair[ear].powi(2)).sum::<f64>() / samples.len() as f64).sqrt())
}

fn melees(count: usize) -> Folder {
    let folder = Folder::new();
    let side = |x: f64| {
        (0..count).map(|index| flag(&format!("{x}/{index}"), "foot", (x, index as f64 * 0.01), "")).collect::<Vec<_>>()
    };
    folder.scenario(9.0, &side(-1.4), &side(1.4));
    folder
}

#[test]
fn a_fight_is_heard_on_its_side_and_fades_with_distance() {
    let folder = melees(1);
    let [on_the_right, on_the_left, far] = ["0,-25", "0,25", "-150,0"].map(|camera| loudness(&listen(&folder, camera)));
    assert!(on_the_right[1] > 0.005 && on_the_right[1] > 2.5 * on_the_right[0], "{on_the_right:?}");
    assert!(on_the_left[0] > 2.5 * on_the_left[1], "{on_the_left:?}");
    assert!(far[0] < on_the_left[0] / 8.0, "{far:?}");
}

#[test]
fn a_field_at_peace_is_silent() {
    let folder = Folder::new();
    folder.scenario(9.0, &[flag("a", "foot", (0.0, 0.0), "")], &[bystander()]);
    let heard = listen(&folder, "0,0");
    assert!(heard.len() > 100_000 && loudness(&heard) == [0.0; 2]);
}

#[test]
fn from_afar_a_great_melee_is_a_steady_roar_and_near_to_it_is_blows() {
    let folder = melees(12);
    let peak_over_mean = |metres: u32| {
        folder.shot(&format!("--at 8 --sound heard.wav --distance {metres} --look-at 0,0"));
        let heard = samples_of(&folder);
        let heard = &heard[heard.len() * 6 / 10..];
        let mean = loudness(heard)[0];
        assert!(mean > 0.004, "{mean} at {metres} m");
        heard.chunks(200).map(|moment| loudness(moment)[0]).fold(0.0, f64::max) / mean
    };
    let [near, far] = [8, 400].map(peak_over_mean);
    assert!(near > 1.2 * far, "{near} and {far}");
}
