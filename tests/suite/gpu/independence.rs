//! A sequence's tokens depend on nothing around it.

use tokdraw::*;
use tokdraw_testkit::verify::Verification;

use super::support::*;

#[test]
fn tokens_do_not_change_with_the_batch_the_row_or_an_unseeded_neighbour() {
    let logits = real_logits(8);
    let buffer = CONTEXT.upload(&logits);
    let mut sampler = sampler();
    let ours = sampler.add(chat(7), &[1, 2]).unwrap();
    let mut tokens: Vec<u32> = Vec::new();
    for round in 0..24 {
        let neighbours = Vec::from_iter(
            (0..round % 6).map(|_| sampler.add(Params::new().min_p(0.01), &[9]).unwrap()),
        );
        let place = round * 5 % (neighbours.len() + 1);
        let (mut batch, mut rows) =
            (neighbours.clone(), Vec::from_iter(1..=neighbours.len() as u32));
        batch.insert(place, ours);
        rows.insert(place, 0);
        tokens.extend(&step(&mut sampler, Logits::f32(&buffer).rows(&rows), &batch)[place].tokens);
        neighbours.into_iter().for_each(|neighbour| sampler.remove(neighbour).unwrap());
    }
    assert_eq!(tokens, alone(chat(7), &[1, 2], &logits, 24));
}

#[test]
fn tokens_do_not_change_with_what_used_the_slot_before() {
    let logits = real_logits(1);
    let buffer = CONTEXT.upload(&logits);
    let mut sampler = CONTEXT.sampler(config().max_sequences(1)).unwrap();
    let before = sampler
        .add(chat(1).repetition_penalty(3.0).max_tokens(2), &Vec::from_iter(0..700))
        .unwrap();
    step(&mut sampler, Logits::f32(&buffer), &[before]);
    assert_eq!(step(&mut sampler, Logits::f32(&buffer), &[before])[0].status, Status::Length);
    sampler.remove(before).unwrap();
    let after = sampler.add(chat(2), &[]).unwrap();
    let tokens = Vec::from_iter(
        (0..12).flat_map(|_| step(&mut sampler, Logits::f32(&buffer), &[after]).remove(0).tokens),
    );
    assert_eq!(tokens, alone(chat(2), &[], &logits, 12));
    assert_eq!(sampler.seed(before), Err(Error::StaleSequence));
}

#[test]
fn a_fresh_seed_can_be_read_and_replays() {
    let logits = real_logits(1);
    let mut sampler = sampler();
    let [a, b] = [(); 2].map(|()| sampler.add(Params::new(), &[]).unwrap());
    assert_ne!(sampler.seed(a), sampler.seed(b));
    let drawn = step(&mut sampler, Logits::f32(&CONTEXT.upload(&logits)), &[a]).remove(0).tokens;
    assert_eq!(drawn, alone(Params::new().seed(sampler.seed(a).unwrap()), &[], &logits, 1));
}

#[test]
fn random_requests_agree_on_every_sampler() {
    let mut check = Verification::new(150, 29, None);
    while !check.is_done() {
        run_everywhere(&check.next_batch().unwrap().0);
    }
}
