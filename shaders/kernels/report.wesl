// One workgroup describes a row, as it was read or as its chain left it: the drawn token's
// log-probability and rank, the first tokens in no order, the entropy, and the score of a given one.
//
// Reads: the row's `Interval`, `Totals` and `RowResult`, and the logits to list or rank.
// Writes: a `ReportHead` and its list, and the `RowResult` of a row that is only scored.

import package::abi::{
    FLAG_BARE, FLAG_BY_TOKEN, FLAG_ENTROPY, FLAG_RANKS, FLAG_RANKS_SCORED, FLAG_RAW, FLAG_TARGET_IN_IDS, Header,
    KEY_MASKED, LISTED_WORDS, Listed, MEASURE_ENTROPY, MEASURE_MASS, NONE, REPORT_HEAD_ENTROPY, REPORT_HEAD_IS_ARGMAX,
    REPORT_HEAD_LISTED, REPORT_HEAD_LOGPROB, REPORT_HEAD_RANK, REPORT_HEAD_SCORE, ROW_IDS_SCORED, Real, ReportTask,
    RowResult, STATUS_CODE_BITS, THREADS, Totals, load_interval, load_row_result, store_listed, store_row_result,
};
import package::shared::bits::has;
import package::shared::buffers::scratch;
import package::shared::distance::{Scale, logprob};
import package::shared::group::{group_hits, group_place, threshold_new};
import package::shared::interval::{in_list, open_interval, scale_of};
import package::shared::key::{Place, key_at, key_to_bits, place, token_at};
import package::shared::outcome::{has_drawn, token_of};
import package::shared::quad::{is_inside, load_place};
import package::shared::raw_mass::raw_mass;
import package::shared::real::{LN_2, real_mul, real_nearest};
import package::shared::row::{Row, is_served, raw_key, row_new};
import package::shared::sums::{entropy, log_total};
import package::shared::sweep::{batch_group, is_swept, next_batch, sweep_new};
import package::shared::totals::measured;
import package::shared::wide::{U64, U64_ONE, add64, less64, max64, min64};
import package::shared::workgroup::workgroup_sum;

struct Plan {
    header: Header,
    tasks: array<ReportTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

var<workgroup> listed_count: atomic<u32>;

fn logprob_bits(scale: Scale, key: u32, total: Real) -> u32 {
    return key_to_bits(select(logprob(scale, key, total), KEY_MASKED, key == KEY_MASKED));
}

fn scored_place(task: ReportTask, row: Row) -> Place {
    let token = select(task.token, scratch[task.view.ids + ROW_IDS_SCORED], has(task.view.flags, FLAG_TARGET_IN_IDS));
    return place(raw_key(row, token), token);
}

fn list_token(task: ReportTask, at: Place, bits: u32) {
    if has(task.view.flags, FLAG_BY_TOKEN) {
        scratch[task.list + token_at(at)] = bits;
    } else {
        store_listed(task.list + atomicAdd(&listed_count, 1u) * LISTED_WORDS, Listed(at, bits));
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let view = task.view;
    let row = row_new(plan.header, view);
    if !is_served(plan.header, view, row, thread) {
        return;
    }
    let scored = scored_place(task, row);
    var kept = open_interval(view, thread);
    let scale = scale_of(kept);
    var totals: Totals;
    if has(view.flags, FLAG_RAW) {
        totals.sum = raw_mass(view, scale, thread);
    } else {
        totals = measured(plan.header, view, select(MEASURE_MASS, MEASURE_ENTROPY, has(view.flags, FLAG_ENTROPY)), thread);
    }
    let total = log_total(totals.sum);
    if has(view.flags, FLAG_ENTROPY) & (thread == 0u) {
        scratch[task.head + REPORT_HEAD_ENTROPY] = key_to_bits(real_nearest(real_mul(entropy(totals.sum, totals.moment), LN_2)));
    }
    if thread == 0u {
        atomicExchange(&listed_count, 0u);
    }
    var drawn = kept.winner;
    var drew = has(view.flags, FLAG_RANKS_SCORED);
    if drew {
        drawn = scored;
    } else if !has(view.flags, FLAG_BARE) {
        let outcome = load_row_result(view.outcome);
        drew = has_drawn(outcome);
        if has(view.flags, FLAG_RAW) {
            drawn = place(raw_key(row, token_of(outcome)), token_of(outcome));
        }
    }
    if !drew {
        kept = in_list(kept, kept.list, 0u);
    }

    var listed = kept;
    if task.first_tokens != NONE {
        listed = load_interval(task.first_tokens);
    }
    var last_listed = select(listed.floor, add64(kept.first, U64_ONE), (task.top == 0u) | !drew);
    workgroupBarrier();
    // A list spreads its tokens evenly over the threads, which a sweep of the row does not. After it
    // come the drawn token and the one to score.
    let count = select(0u, listed.listed, listed.has_row == 0u);
    for (var index = thread; index < count + 2u; index += THREADS) {
        var at = select(drawn, scored, index > count);
        if index < count {
            at = load_place(listed.list, index);
        }
        let bits = logprob_bits(scale, key_at(at), total);
        if index >= count {
            scratch[task.head + select(REPORT_HEAD_LOGPROB, REPORT_HEAD_SCORE, index > count)] = bits;
        } else if is_inside(at, kept) & !less64(at, last_listed) {
            list_token(task, at, bits);
        }
    }
    last_listed = select(last_listed, add64(kept.first, U64_ONE), listed.has_row == 0u);
    let last_ranked = select(last_listed, max64(drawn, kept.floor), drew & has(view.flags, FLAG_RANKS));
    let last = min64(last_listed, last_ranked);
    let threshold = threshold_new(key_at(last));
    var rank = 0u;
    var sweep = sweep_new(row, kept);
    loop {
        sweep = next_batch(sweep, row, last, thread);
        for (var index = thread; index < sweep.groups; index += THREADS) {
            let group = batch_group(sweep, row, index);
            for (var hits = group_hits(group, threshold); hits != 0u; hits &= hits - 1u) {
                let at = group_place(group, firstTrailingBit(hits));
                let is_kept = is_inside(at, kept);
                rank += u32(is_kept & !less64(at, last_ranked));
                if is_kept & !less64(at, last_listed) {
                    list_token(task, at, logprob_bits(scale, key_at(at), total));
                }
            }
        }
        if is_swept(sweep, thread) {
            break;
        }
    }
    rank = workgroup_sum(U64(rank, 0u), thread).x;

    if thread == 0u {
        // A forced token that the row lacks comes after all others.
        scratch[task.head + REPORT_HEAD_RANK] = rank + u32(key_at(drawn) == KEY_MASKED);
        scratch[task.head + REPORT_HEAD_IS_ARGMAX] = u32(all(scored == kept.first));
        scratch[task.head + REPORT_HEAD_LISTED] = atomicLoad(&listed_count);
        if has(view.flags, FLAG_BARE) {
            store_row_result(view.outcome, RowResult(0u, kept.reading.y & ~STATUS_CODE_BITS, 0u, 0u));
        }
    }
}
