//! A heightmap's PNG as a grid of 16-bit heights.

use std::{
    fmt,
    io::Cursor,
    sync::{Arc, Mutex, PoisonError},
};

use bevy::math::{UVec2, Vec2};
use image::{DynamicImage, ImageBuffer, ImageError, ImageReader, Limits, Luma};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const MAX_SIDE: u32 = 16_385;
/// A larger picture is averaged down to this, which is twice as fine as a field is baked.
const MOST_SAMPLES: u32 = 1025;
/// Every reload reads each battlefield again, so this many pictures are kept.
const MOST_CACHED: usize = 24;
/// One level of an 8-bit picture.
const LEVEL: f32 = 257.0;
/// The channels of a grey picture may differ by so many of its levels, as after it has been a JPEG.
const TINT: u32 = 4;

#[derive(Clone)]
pub(crate) struct HeightPicture {
    size: UVec2,
    /// Row by row.
    samples: Vec<u16>,
    hash: u64,
}

impl Default for HeightPicture {
    fn default() -> Self {
        Self::new(UVec2::ONE, vec![0])
    }
}

impl PartialEq for HeightPicture {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

// Two versions of the data are compared by this.
impl fmt::Debug for HeightPicture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:016x}", self.hash)
    }
}

impl HeightPicture {
    pub fn new(size: UVec2, samples: Vec<u16>) -> Self {
        let bytes: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        Self { size, samples, hash: xxh3_64_with_seed(&bytes, size.x.into()) }
    }

    /// Each share is from 0 for black to 1 for white.
    pub fn of_shares(size: UVec2, shares: impl Iterator<Item = f32>) -> Self {
        Self::new(size, shares.map(|share| (share * 65535.0 + 0.5) as u16).collect())
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The error is a cause.
    pub fn decode(bytes: &[u8]) -> Result<Arc<Self>, String> {
        type Decoded = (u64, Result<Arc<HeightPicture>, String>);
        static CACHE: Mutex<Vec<Decoded>> = Mutex::new(Vec::new());
        let key = xxh3_64(bytes);
        let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cache().extract_if(.., |(other, _)| *other == key).next();
        let (_, picture) = known.unwrap_or_else(|| (key, Self::read(bytes).map(Arc::new)));
        let mut cache = cache();
        cache.insert(0, (key, picture.clone()));
        cache.truncate(MOST_CACHED);
        picture
    }

    /// A PNG that decodes to exactly this.
    pub fn encode(&self) -> Vec<u8> {
        let picture = ImageBuffer::<Luma<u16>, _>::from_raw(self.size.x, self.size.y, &self.samples[..]);
        let mut bytes = Cursor::new(Vec::new());
        picture
            .expect("it has a sample for each pixel")
            .write_to(&mut bytes, image::ImageFormat::Png)
            .expect("memory takes it");
        bytes.into_inner()
    }

    fn read(bytes: &[u8]) -> Result<Self, String> {
        let mut limits = Limits::no_limits();
        limits.max_image_width = Some(MAX_SIDE);
        limits.max_image_height = Some(MAX_SIDE);
        limits.max_alloc = Some(1100 << 20);
        let mut reader = ImageReader::with_format(Cursor::new(bytes), image::ImageFormat::Png);
        reader.limits(limits);
        let image = reader.decode().map_err(|error| match error {
            ImageError::Limits(_) => format!("it is over the limit of {MAX_SIDE} pixels a side, and 1 GiB unpacked"),
            error => format!("it is not a whole PNG file ({error})"),
        })?;
        let pixels = Pixels::of(&image);
        let packed = pixels.packed_range()?;
        let (size, mut samples) = match packed {
            Some((least, most)) => {
                let scale = 65535.0 / f64::from((most - least).max(1));
                pixels.reduce(|pixel| f64::from(pixels.packed(pixel) - least) * scale)
            }
            None => pixels.reduce(|pixel| pixels.grey(pixel)),
        };
        if pixels.depth == 1 && packed.is_none() {
            remove_terraces(size, &mut samples);
        }
        Ok(Self::new(size, samples.into_iter().map(|sample| (sample + 0.5) as u16).collect()))
    }

    /// From 0 to 1, at a place from 0 to 1 across it. Its corner pixels lie on the field's corners.
    pub fn share_at(&self, place: Vec2) -> f32 {
        let last = self.size - 1;
        let pixel = place.clamp(Vec2::ZERO, Vec2::ONE) * last.as_vec2();
        let corner = pixel.as_uvec2().min(last.saturating_sub(UVec2::ONE));
        let within = pixel - corner.as_vec2();
        let row = |y: u32| curve(corner.x, last.x, within.x, |x| self.samples[(y * self.size.x + x) as usize].into());
        curve(corner.y, last.y, within.y, row) / 65535.0
    }
}

/// From one sample to the next, with no crease at either and no overshoot. A small picture would otherwise show its grid.
fn curve(first: u32, last: u32, share: f32, sample: impl Fn(u32) -> f32) -> f32 {
    let from = sample(first);
    let rise = sample((first + 1).min(last)) - from;
    let before = if first > 0 { from - sample(first - 1) } else { rise };
    let after = if first + 2 <= last { sample(first + 2) - from - rise } else { rise };
    let tangent = |other: f32| if other * rise > 0.0 { 2.0 * other * rise / (other + rise) } else { 0.0 };
    let [start, end] = [before, after].map(tangent);
    from + share * (start + share * (3.0 * rise - 2.0 * start - end + share * (start + end - 2.0 * rise)))
}

/// A decoded picture of any colour type. A palette has been expanded, and alpha is passed over.
struct Pixels<'a> {
    size: UVec2,
    bytes: &'a [u8],
    /// Bytes in a channel, and in a pixel.
    depth: usize,
    stride: usize,
    has_colour: bool,
}

impl<'a> Pixels<'a> {
    fn of(image: &'a DynamicImage) -> Self {
        let colour = image.color();
        Self {
            size: UVec2::new(image.width(), image.height()),
            bytes: image.as_bytes(),
            depth: (colour.bytes_per_pixel() / colour.channel_count()).into(),
            stride: colour.bytes_per_pixel().into(),
            has_colour: colour.has_color(),
        }
    }

    /// From 0 to 65,535.
    fn channel(&self, pixel: &[u8], index: usize) -> u32 {
        match self.depth {
            1 => u32::from(pixel[index]) * 257,
            _ => u16::from_ne_bytes([pixel[2 * index], pixel[2 * index + 1]]).into(),
        }
    }

    fn grey(&self, pixel: &[u8]) -> f64 {
        match self.has_colour {
            true => f64::from((0..3).map(|index| self.channel(pixel, index)).sum::<u32>()) / 3.0,
            false => self.channel(pixel, 0).into(),
        }
    }

    fn packed(&self, pixel: &[u8]) -> u32 {
        u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]])
    }

    /// Elevation services pack a height into red, green and blue as three digits. Returns the least and the greatest, or
    /// `None` for a grey picture.
    fn packed_range(&self) -> Result<Option<(u32, u32)>, String> {
        let pixels = || self.bytes.chunks_exact(self.stride);
        let is_grey =
            |pixel| (1..3).all(|index| self.channel(pixel, 0).abs_diff(self.channel(pixel, index)) <= TINT * 257);
        if !self.has_colour || pixels().all(is_grey) {
            return Ok(None);
        }
        let range = |(least, most): (u32, u32), height: u32| (least.min(height), most.max(height));
        let (least, most) = pixels().map(|pixel| self.packed(pixel)).fold((u32::MAX, 0), range);
        // Red is in these ranges for every height on land, in Terrain-RGB and in Terrarium.
        let is_known =
            |reds: &std::ops::RangeInclusive<u32>| reds.contains(&(least >> 16)) && reds.contains(&(most >> 16));
        match self.depth == 1 && [1..=2, 126..=162].iter().any(is_known) {
            true => Ok(Some((least, most))),
            false => {
                Err("it is in colour, and a heightmap is grey: export the heights, and not a picture of them".into())
            }
        }
    }

    /// Each pixel goes to the mean of the nearest sample.
    fn reduce(&self, height: impl Fn(&[u8]) -> f64) -> (UVec2, Vec<f32>) {
        let size = self.size.min(UVec2::splat(MOST_SAMPLES));
        let nearest = |pixel: u32, pixels: u32, samples: u32| {
            ((2 * pixel * (samples - 1) + pixels - 1) / (2 * (pixels - 1)).max(1)) as usize
        };
        let columns: Vec<_> = (0..self.size.x).map(|x| nearest(x, self.size.x, size.x)).collect();
        let mut sums = vec![(0.0, 0.0); size.element_product() as usize];
        for (row, y) in self.bytes.chunks_exact(self.stride * self.size.x as usize).zip(0..) {
            let first = nearest(y, self.size.y, size.y) * size.x as usize;
            for (pixel, column) in row.chunks_exact(self.stride).zip(&columns) {
                let (sum, count) = &mut sums[first + column];
                *sum += height(pixel);
                *count += 1.0;
            }
        }
        (size, sums.into_iter().map(|(sum, count)| (sum / count) as f32).collect())
    }
}

/// Blurs ever more finely, but keeps each sample within half a level of its own, so a true cliff stays one.
fn remove_terraces(size: UVec2, samples: &mut [f32]) {
    const RADII: [usize; 9] = [32, 16, 8, 8, 4, 4, 2, 1, 1];
    let levels = samples.to_vec();
    let [width, height] = size.to_array().map(|side| side as usize);
    let mut sums = Vec::new();
    for radius in RADII {
        for (lines, length, across, along) in [(height, width, width, 1), (width, height, 1, width)] {
            for line in 0..lines {
                let index = |step: usize| line * across + step * along;
                sums.clear();
                sums.push(0.0);
                (0..length).for_each(|step| sums.push(sums[step] + f64::from(samples[index(step)])));
                for step in 0..length {
                    // An even reach to each side leaves a slope as it is at the picture's edge.
                    let reach = radius.min(step).min(length - 1 - step);
                    let mean = (sums[step + reach + 1] - sums[step - reach]) / (2 * reach + 1) as f64;
                    let level = levels[index(step)];
                    samples[index(step)] = (mean as f32).clamp(level - LEVEL / 2.0, level + LEVEL / 2.0);
                }
            }
        }
    }
}
