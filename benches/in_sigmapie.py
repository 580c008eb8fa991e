"""`in_sigmapie.py learn|score CLASS K DICTIONARY STRIDE` prints the answer of SigmaPie, and its CPU seconds."""

import json
import sys
import time
from pathlib import Path

import sigmapie

from inputs import pronunciation

task, kind, k, path, stride = sys.argv[1:]
words = [pronunciation(entry) for entry in Path(path).read_text().splitlines()]
# SigmaPie's symbols are single characters.
letters = {phoneme: chr(0x100 + at) for at, phoneme in enumerate(sorted({it for word in words for it in word}))}
data = ["".join(letters[phoneme] for phoneme in word) for word in words]
grammar = getattr(sigmapie, kind.upper())(alphabet=list(letters.values()), k=int(k), data=data)

start = time.process_time()
grammar.learn()
if task == "learn":
    print(time.process_time() - start, file=sys.stderr)
    names = {letter: phoneme for phoneme, letter in letters.items()} | {">": "⋊", "<": "⋉"}
    print(json.dumps([[names[letter] for letter in factor] for factor in grammar.grammar]))
else:
    grammar.fsmize()
    sample = data[:: int(stride)]
    start = time.process_time()
    accepted = [grammar.scan(word) for word in sample]
    print((time.process_time() - start) * len(data) / len(sample), file=sys.stderr)
    print(json.dumps(accepted + [grammar.scan(word[::-1]) for word in sample]))
