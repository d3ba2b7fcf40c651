//! Where a step's time goes.

use std::time::Instant;

use anyhow::Result;

#[derive(Clone, Copy)]
pub enum Part {
    Forward,
    OnDevice,
    /// Reading the logits back, and the fast CPU sampler.
    OnHost,
}

#[derive(Default)]
pub struct Profile([Vec<f64>; 3]);

impl Profile {
    pub fn time<T>(&mut self, part: Part, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let start = Instant::now();
        let result = work()?;
        self.0[part as usize].push(start.elapsed().as_secs_f64() * 1e3);
        Ok(result)
    }

    /// Medians, which leave out the first steps' compilation.
    pub fn report(self) -> String {
        let [forward, on_device, on_host] = self.0.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times.get(times.len() / 2).copied().unwrap_or(f64::NAN)
        });
        let share =
            |time: f64| format!("{time:.2} ms, {:.3}% of a step", 100.0 * time / (forward + time));
        format!(
            "forward pass: {forward:.1} ms\nsampling on the device: {}\nreadback and the CPU sampler: {}",
            share(on_device),
            share(on_host)
        )
    }
}
