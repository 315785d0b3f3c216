"""What the commands of LaTeX's text mode mean."""

# Commands whose one argument is wrapped in an element.
STYLES = {
    **dict.fromkeys(("emph", "textit", "textsl"), "em"),
    **dict.fromkeys(("textbf", "paragraph", "subparagraph"), "strong"),
    **dict.fromkeys(("textrm", "textnormal", "textup", "textsf", "textsc", "textmd"), "span"),
    **dict.fromkeys(("text", "mbox", "hbox", "fbox", "caption", "centerline"), "span"),
    "texttt": "code",
    "underline": "u",
    "sout": "s",
    "textsuperscript": "sup",
    "textsubscript": "sub",
}

# Commands that wrap the rest of their group.
SWITCHES = {
    **dict.fromkeys(("em", "it", "itshape", "sl", "slshape"), "em"),
    **dict.fromkeys(("bf", "bfseries"), "strong"),
    **dict.fromkeys(("tt", "ttfamily"), "code"),
}

# Commands that show nothing, with the number of arguments that they take.
SILENT = {
    **dict.fromkeys(("rm", "sc", "sf", "normalfont", "upshape", "scshape", "rmfamily"), 0),
    **dict.fromkeys(("tiny", "scriptsize", "footnotesize", "small", "normalsize"), 0),
    **dict.fromkeys(("large", "Large", "LARGE", "huge", "centering", "noindent", "indent"), 0),
    **dict.fromkeys(("hfill", "vfill", "relax", "protect", "xspace", "leavevmode", "qedhere"), 0),
    **dict.fromkeys(("hline", "toprule", "midrule", "bottomrule", "newpage", "nobreak"), 0),
    **dict.fromkeys(("allowbreak", "allowdisplaybreaks", "unskip", "ignorespaces", "sloppy"), 0),
    **dict.fromkeys(("leanok", "mathlibok", "notready", "-", "/", "@", "!"), 0),
    **dict.fromkeys(("label", "index", "vspace", "hspace", "phantom", "color", "cline"), 1),
    **dict.fromkeys(("uses", "lean", "proves", "discussion"), 1),
    # Only the colour is dropped; the text follows as a group.
    "textcolor": 1,
    **dict.fromkeys(("setlength", "setcounter", "addtocounter", "multicolumn"), 2),
}

# The combining character of each accent.
ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdckb",
        "\u0300\u0301\u0302\u0303\u0304\u0306"
        "\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331",
        strict=True,
    )
)

# Letters that are written as commands. They stand inside words, so the space after them is dropped.
LETTERS = dict(
    zip(
        ["o", "O", "l", "L", "ss", "ae", "AE", "oe", "OE", "aa", "AA", "i", "j"],
        "øØłŁßæÆœŒåÅıȷ",
        strict=True,
    )
)

PARAGRAPH = '<span class="paragraph"></span>'

# Markup for commands without arguments.
SYMBOLS = {
    **{character: character for character in "%$#_{}"},
    **dict.fromkeys((" ", "\n", "\t", ";", ":", "space", "enspace"), " "),
    **dict.fromkeys(("par", "smallskip", "medskip", "bigskip"), PARAGRAPH),
    **dict.fromkeys(("newline", "linebreak"), "<br>"),
    **dict.fromkeys(("dots", "ldots", "textellipsis"), "…"),
    "&": "&amp;",
    ",": "\u202f",
    "quad": "\u2003",
    "qquad": "\u2003\u2003",
    "S": "§",
    "P": "¶",
    "dag": "†",
    "textendash": "–",
    "textemdash": "—",
    "textbackslash": "\\",
    "textasciitilde": "~",
    "textless": "&lt;",
    "textgreater": "&gt;",
    "textbar": "|",
    "textunderscore": "_",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
    "qed": "∎",
    "checkmark": "✓",
    "copyright": "©",
}

LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "'": "’", "~": "\u00a0"}

# Environments that are displayed maths, each with the unnumbered one that draws it. The
# blueprint's own equation numbers are not known, and new ones would mislead.
DISPLAYS = {
    **dict.fromkeys(("equation", "displaymath", "dmath"), None),
    **dict.fromkeys(("align", "flalign", "alignat", "eqnarray"), "align*"),
    **dict.fromkeys(("gather", "multline"), "gather*"),
}

LISTS = {"itemize": "ul", "description": "ul", "enumerate": "ol"}
VERBATIM = ("verbatim", "Verbatim", "lstlisting", "minted", "alltt")
