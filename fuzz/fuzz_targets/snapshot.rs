//! A snapshot is refused, or survives a round trip and resumes alike on both CPU samplers.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tokdraw::{Config, CpuSampler, HostLogits, ReferenceSampler, Snapshot, TokenText};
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
        let text = TokenText::new((0..snapshot.vocab()).map(|token| [token as u8])).unwrap();
        let config = Config::new(snapshot.vocab()).token_text(text);
        let logits = HostLogits::f32(real_rows::row(6));
        let mut cpu = CpuSampler::new(config.clone()).unwrap();
        let mut reference = ReferenceSampler::new(config).unwrap();
        match (cpu.restore(&snapshot), reference.restore(&snapshot)) {
            (Ok(ours), Ok(theirs)) => {
                assert_eq!(cpu.step(logits, &[ours]), reference.step(logits, &[theirs]));
            }
            // A grammar may not fit this text.
            (ours, theirs) => assert_eq!(ours.err(), theirs.err()),
        }
    }
});
