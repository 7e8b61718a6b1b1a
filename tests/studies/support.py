SPEC = {
    "source": {"corpus": "a.txt"},
    "target": {"corpus": "b.txt"},
    "train": "pairs.tsv",
    "training": {"algorithm": "sgns", "settings": {"dim": 12, "subsample": 0}},
    "methods": ["procrustes"],
    "seed_pairs": [100],
    "seeds": [0, 1],
}


def curve(result, measure, **where):
    rows = result.select(None, where)
    return rows[rows["measure"] == measure].groupby("point")["value"].mean().tolist()
