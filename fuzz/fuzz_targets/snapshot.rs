//! A snapshot is refused, or survives a round trip and resumes alike on both CPU samplers.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tokdraw::{Config, CpuSampler, HostLogits, ReferenceSampler, Snapshot};
use tokdraw_testkit::real_rows;

/// The bytes with a true length and checksum, without which no change would reach the fields.
fn sealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut sealed = bytes[..bytes.len().checked_sub(4)?].to_vec();
    sealed.get_mut(12..16)?.copy_from_slice(&(bytes.len() as u32).to_le_bytes());
    sealed.extend(crc32fast::hash(&sealed).to_le_bytes());
    Some(sealed)
}

fuzz_target!(|bytes: &[u8]| {
    let opened = Snapshot::from_bytes(bytes).ok();
    let Some(snapshot) = opened.or_else(|| Snapshot::from_bytes(&sealed(bytes)?).ok()) else {
        return;
    };
    assert_eq!(Snapshot::from_bytes(&snapshot.to_bytes()).unwrap(), snapshot);
    if snapshot.vocab() <= 2000 {
        let (config, logits) = (Config::new(snapshot.vocab()), HostLogits::f32(real_rows::row(6)));
        let mut cpu = CpuSampler::new(config.clone()).unwrap();
        let mut reference = ReferenceSampler::new(config).unwrap();
        let (ours, theirs) =
            (cpu.restore(&snapshot).unwrap(), reference.restore(&snapshot).unwrap());
        assert_eq!(cpu.step(logits, &[ours]), reference.step(logits, &[theirs]));
    }
});
