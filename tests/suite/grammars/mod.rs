//! The languages of grammars. `gpu/grammars.rs` has them on the samplers.

mod clients;
mod regexes;
mod schemas;

use tokdraw::*;
use tokdraw_testkit::random::Random;

const STOP: u32 = 256;

/// A token for each byte, and a stop token.
fn bytes_config() -> Config {
    let text = TokenText::new((0..=255).map(|byte| vec![byte]).chain([vec![]])).unwrap();
    Config::new(STOP + 1).max_sequences(1).token_text(text)
}

struct Checker(CpuSampler, Sequence);

impl Checker {
    fn new(grammar: Grammar) -> Self {
        let mut sampler = CpuSampler::new(bytes_config()).unwrap();
        let sequence =
            sampler.add(Params::new().seed(1).stop_tokens([STOP]).grammar(grammar), &[]).unwrap();
        Self(sampler, sequence)
    }

    fn accepts(&mut self, text: impl AsRef<[u8]>) -> bool {
        let Self(sampler, sequence) = self;
        sampler.rewind(*sequence, 0).unwrap();
        let tokens = Vec::from_iter(text.as_ref().iter().map(|&byte| u32::from(byte)));
        let draw = Draw::new(*sequence).mask(Mask::Ids(&[STOP]));
        sampler.append(*sequence, &tokens).is_ok()
            && sampler.step(HostLogits::f32(&[0.0; 257]), &[draw]).unwrap()[0].tokens == [STOP]
    }

    /// A random text, if one ends soon enough. No step may find a dead end.
    fn draw(&mut self, random: &mut Random, favoured: &[u8]) -> Option<String> {
        let Self(sampler, sequence) = self;
        sampler.rewind(*sequence, 0).unwrap();
        let mut text = Vec::new();
        for _ in 0..400 {
            let mut logits = [0.0; 257].map(|_: f32| random.between(0.0, 9.0));
            favoured.iter().for_each(|&byte| logits[usize::from(byte)] += 4.0);
            let outcome = &sampler.step(HostLogits::f32(&logits), &[*sequence]).unwrap()[0];
            assert_ne!(
                outcome.status,
                Status::AllMasked,
                "after {:?}",
                String::from_utf8_lossy(&text)
            );
            text.extend(u8::try_from(outcome.tokens[0]));
            if outcome.status == Status::Stop {
                return Some(String::from_utf8(text).unwrap());
            }
        }
        None
    }
}
