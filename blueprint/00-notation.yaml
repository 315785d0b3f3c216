macros:
  R: \mathbb{R}
  E: \mathbb{E}
  cD: \mathcal{D}
  cF: \mathcal{F}
  cH: \mathcal{H}
  cM: \mathcal{M}
  cN: \mathcal{N}
  cP: \mathcal{P}
  cX: \mathcal{X}
  Rad: \mathfrak{R}
  Ymax: Y_{\max}
  Ent: \operatorname{Ent}
  KL: \operatorname{KL}
  LSI: \operatorname{LSI}
  sgn: \operatorname{sgn}
  norm: '\lVert #1 \rVert'
  ip: '\langle #1, #2 \rangle'
