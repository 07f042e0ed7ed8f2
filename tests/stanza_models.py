"""Tiny real Stanza models, trained in seconds from the sentences below."""

import json
from pathlib import Path

# Each token is word/tag, or word/tag/lemma.
SENTENCES = [
    "She/PRP resigned/VBD/resign on/IN Friday/NNP ./.",
    "They/PRP met/VBD/meet in/IN March/NNP 2019/CD ./.",
    "The/DT strike/NN lasted/VBD/last three/CD weeks/NNS/week ./.",
    "He/PRP left/VBD/leave two/CD days/NNS/day ago/RB ./.",
    "We/PRP open/VBP next/JJ Monday/NNP ./.",
    "Prices/NNS/price fell/VBD/fall last/JJ year/NN ./.",
    "The/DT ship/NN sailed/VBD/sail on/IN 4/CD May/NNP 1985/CD ./.",
    "It/PRP rained/VBD/rain yesterday/NN ,/, and/CC we/PRP left/VBD/leave ./.",
    "The/DT board/NN met/VBD/meet on/IN Monday/NNP ./.",
    "You/PRP may/MD march/VB on/RP ./.",
]

_TOKENIZER = """--emb_dim 8 --hidden_dim 16 --steps 150 --eval_steps 150 --lr0 0.02 --batch_size 8
    --dropout 0 --unit_dropout 0 --feat_unit_dropout 0 --max_seqlen 100"""
_TAGGER = """--no_pretrain --no_char --hidden_dim 16 --num_layers 1 --word_emb_dim 16
    --tag_emb_dim 4 --deep_biaff_hidden_dim 16 --composite_deep_biaff_hidden_dim 8 --word_cutoff 0
    --dropout 0 --word_dropout 0.05 --lr 0.03 --batch_size 16 --max_steps 100 --eval_interval 100"""


def train_tiny_models(folder: Path, sentences=SENTENCES, language="en") -> Path:
    """Fill `folder` with what `StanzaAnalyser.load(folder, language)` needs, and return it."""
    from stanza.models import lemmatizer, tagger, tokenizer

    folder.mkdir(parents=True, exist_ok=True)
    parsed = [[token.split("/") for token in sentence.split()] for sentence in sentences]
    text, labels = _tokenizer_data(parsed)
    resources = {language: {"packages": {}, "tokenize": {"default": {}}}}
    contents = {
        "text.txt": text,
        "labels.txt": labels,
        "mwt.json": "[]",
        "words.conllu": _conllu(parsed),
        "resources.json": json.dumps(resources),
    }
    for name, content in contents.items():
        (folder / name).write_text(content, encoding="utf-8")

    def train(module, processor, options, **files):
        arguments = [*options.split(), "--cpu", "--shorthand", f"{language}_test"]
        arguments += ["--save_dir", str(folder / language / processor), "--save_name", "default.pt"]
        module.main([*arguments, *(f"--{key}={folder / name}" for key, name in files.items())])

    train(
        tokenizer,
        "tokenize",
        f"--lang {language} {_TOKENIZER}",
        txt_file="text.txt",
        label_file="labels.txt",
        dev_txt_file="text.txt",
        dev_label_file="labels.txt",
        mwt_json_file="mwt.json",
    )
    treebank = {"train_file": "words.conllu", "eval_file": "words.conllu"}
    train(tagger, "pos", f"--lang {language} {_TAGGER}", **treebank)
    train(lemmatizer, "lemma", "--dict_only", **treebank)
    return folder


def _tokenizer_data(sentences):
    """Paragraphs, and a label for each character: 1 ends a token, and 2 a sentence."""
    texts, labels = [], []
    for first in range(len(sentences)):
        text = label = ""
        for sentence in (sentences * 2)[first : first + 3]:
            for word, *_ in sentence:
                written = f" {word}" if text and word[0].isalnum() else word
                text += written
                label += "1".rjust(len(written), "0")
            label = label[:-1] + "2"
        texts.append(text)
        labels.append(label)
    return "\n\n".join(texts) + "\n\n", "\n\n".join(labels) + "\n\n"


def _conllu(sentences):
    lines = []
    for sentence in sentences:
        for number, (word, tag, *lemma) in enumerate(sentence, start=1):
            columns = [number, word, *(lemma or [word]), "X", tag, "_", number - 1, "dep", "_", "_"]
            lines.append("\t".join(map(str, columns)))
        lines.append("")
    return "\n".join(lines) + "\n"
