// One workgroup applies the usual cuts to an interval of any size, and draws its token.
//
// Top-p is not cut at all. The nucleus is a prefix of the rank order, so a winner inside it stands,
// and one outside shows that it ends earlier: the draw is repeated among the tokens before.

import package::abi::{DrawTask, FLAG_SAVES, FLAG_WEIGHED, Header, NONE, THREADS};
import package::shared::bits::has;
import package::shared::gumbel_max::{Odds, gumbel_max};
import package::shared::interval::{can_draw, cut_at, floor_within, noise_of, open_interval, save_interval};
import package::shared::nucleus::{Nucleus, mass_of_tile, try_nucleus};
import package::shared::outcome::finish_row;
import package::shared::row::{is_served, row_new};
import package::shared::wide::{U64_ONE, U64_ZERO, add64};
import package::shared::workgroup::agreed;

struct Plan {
    header: Header,
    tasks: array<DrawTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let view = task.view;
    let row = row_new(plan.header, view);
    if !is_served(plan.header, view, row, thread) {
        return;
    }
    let cuts = task.cuts;
    let noise = noise_of(view);
    var kept = open_interval(view, thread);
    if cuts.rate.mantissa != 0u {
        kept.temperature = task.temperature;
        kept.rate = cuts.rate;
    }
    var weighed = cut_at(kept, floor_within(kept.first, cuts.early_gap));
    kept = cut_at(weighed, floor_within(kept.first, cuts.late_gap));
    weighed.rate = cuts.share_rate;
    var nucleus = Nucleus(cuts.share, U64_ZERO, U64_ZERO, false, true);
    let tile_mass = mass_of_tile(view, row, weighed, thread);
    let is_same_mass = (cuts.late_gap.negative != 0u) & (cuts.rate.mantissa == cuts.share_rate.mantissa)
        & (cuts.rate.exponent == cuts.share_rate.exponent);
    let odds = Odds(plan.header.tasks, has(view.flags, FLAG_WEIGHED) & is_same_mass, tile_mass);
    loop {
        kept.winner = gumbel_max(row, view.ceilings, kept, noise, odds, thread);
        if agreed((cuts.share == NONE) | !can_draw(kept.reading) | all(kept.winner == kept.first), thread) {
            break;
        }
        nucleus = try_nucleus(nucleus, view, row, weighed, tile_mass, kept.winner, thread);
        if agreed(nucleus.holds_token, thread) {
            break;
        }
        kept.floor = add64(kept.winner, U64_ONE);
    }
    finish_row(plan.header, task, kept, kept.winner, thread);
    if has(view.flags, FLAG_SAVES) {
        save_interval(view, kept, thread);
    }
}
