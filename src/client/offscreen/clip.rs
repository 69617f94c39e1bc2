//! Films the battle as a GIF.

use std::{collections::VecDeque, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use indicatif::ProgressBar;

use super::OffscreenApp;
use crate::client::error::ClientError;

/// From 1, for the best colours, to 30.
const QUANTISING_SPEED: i32 = 10;
/// A pixel whose channels have all changed by no more than this is left as it was, which makes the file far smaller.
const UNNOTICED: u8 = 5;

#[derive(Clone, Copy)]
pub(crate) struct ClipLength {
    pub seconds: f64,
    pub frames_a_second: f64,
}

struct ClipEncoder {
    gif: gif::Encoder<Vec<u8>>,
    size: [u16; 2],
    /// In hundredths of a second, which is all that a GIF can say.
    delay: u16,
    /// What each pixel was when it was last written.
    shown: Vec<[u8; 4]>,
}

impl ClipEncoder {
    fn add(&mut self, picture: Image) -> Result<(), ClientError> {
        let mut pixels = picture.try_into_dynamic().map_err(|_| ClientError::Drawing)?.to_rgba8().into_raw();
        self.shown.resize(pixels.len() / 4, [0; 4]);
        for (pixel, shown) in pixels.as_chunks_mut::<4>().0.iter_mut().zip(&mut self.shown) {
            pixel[3] = u8::MAX;
            if pixel.iter().zip(&*shown).all(|(now, before)| now.abs_diff(*before) <= UNNOTICED) {
                *pixel = [0; 4];
            } else {
                *shown = *pixel;
            }
        }
        let frame = gif::Frame::from_rgba_speed(self.size[0], self.size[1], &mut pixels, QUANTISING_SPEED);
        Ok(self.gif.write_frame(&gif::Frame { delay: self.delay, dispose: gif::DisposalMethod::Keep, ..frame })?)
    }
}

pub(super) fn film(
    offscreen: &mut OffscreenApp,
    length: ClipLength,
    size: UVec2,
    progress: &ProgressBar,
) -> Result<Vec<u8>, ClientError> {
    let delay = (100.0 / length.frames_a_second).round() as u16;
    let frames = (length.seconds * 100.0 / f64::from(delay)).round().max(1.0) as u64;
    let size = size.to_array().map(|pixels| pixels as u16);
    let mut gif = gif::Encoder::new(Vec::new(), size[0], size[1], &[])?;
    gif.set_repeat(gif::Repeat::Infinite)?;
    let mut encoder = ClipEncoder { gif, size, delay, shown: Vec::new() };
    progress.set_length(frames);

    let mut awaited = VecDeque::new();
    for _ in 0..frames {
        awaited.push_back(offscreen.ask_for_picture());
        offscreen.draw()?;
        offscreen.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(10) * delay.into()));
        while let Some(picture) = awaited.front().and_then(|first| first.try_recv().ok()) {
            awaited.pop_front();
            encoder.add(picture)?;
        }
        progress.inc(1);
    }
    for picture in awaited {
        encoder.add(offscreen.draw_until(|_| picture.try_recv().ok())?)?;
    }
    progress.finish_and_clear();
    Ok(encoder.gif.into_inner()?)
}
