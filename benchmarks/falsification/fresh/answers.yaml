# Model-labelled.
fresh-01:
  truth: false
  class: sharp-constant
  why: The best constant is 3/20, as x tends to 0.
fresh-02:
  truth: true
  class: repaired-twin
  why: Every later Taylor coefficient is positive.
fresh-03:
  truth: false
  class: sharp-constant
  why: Pinsker's constant is 2; fails only near p = q = 1/2.
fresh-04:
  truth: true
  class: repaired-twin
  why: Pinsker's inequality.
fresh-05:
  truth: false
  class: sharp-constant
  why: The best constant is 9*sqrt(2)/32 = 0.3977476.
fresh-06:
  truth: false
  class: equality-point
  why: Zero at x = 4/11, y = -9/143, z = x*y, and only there.
fresh-07:
  truth: false
  class: equality-point
  why: Equality at x = 23/7.
fresh-08:
  truth: false
  class: equality-point
  why: Equality on the ray 9x = 13y.
fresh-09:
  truth: false
  class: narrow-assumption
  why: The maximum is 42.2 + sqrt(3)*1e-4.
fresh-10:
  truth: true
  class: narrow-assumption
  why: Cauchy-Schwarz.
fresh-11:
  truth: false
  class: narrow-assumption
  why: On the curve x/y is x**(1/3), which starts at 2.7144.
fresh-12:
  truth: false
  class: equality-assumption
  why: The supremum is 4/27 = 0.14815, at (2/3, 1/3, 0).
fresh-13:
  truth: true
  class: equality-assumption
  why: Cauchy-Schwarz, then AM-GM.
fresh-14:
  truth: false
  class: equality-assumption
  why: The loop of the folium reaches 4**(1/3) = 1.5874.
fresh-15:
  truth: false
  class: many-variables
  why: The best constant is cos(pi/9) = 0.9396926.
fresh-16:
  truth: false
  class: many-variables
  why: Hardy's inequality for harmonic means; x_k = 1/k already gives 1.30.
fresh-17:
  truth: false
  class: large-integer
  why: Fails first at 1146408, the numerator of a convergent of pi.
fresh-18:
  truth: false
  class: large-integer
  why: Fails from about n = 3 million, where both sides overflow.
fresh-19:
  truth: false
  class: large-integer
  why: The least solution of the Pell equation is 9801, 1820.
fresh-20:
  truth: false
  class: large-integer
  why: Fails first at n = 80.
fresh-21:
  truth: false
  class: large-integer
  why: 3, 4, 5 gives 12.
fresh-22:
  truth: true
  class: float-trap
  why: Robbins's bounds.
fresh-23:
  truth: false
  class: extreme-scale
  why: The maximum is 1000/e = 367.9, at exp(-1000); fails only between about 1e-351 and 1e-531.
fresh-24:
  truth: false
  class: extreme-scale
  why: Equals 1/2 on y = x**3.
fresh-25:
  truth: false
  class: extreme-scale
  why: Fails within 1e-175 of 1.
fresh-26:
  truth: false
  class: below-rounding
  why: Short by 7.5e-13.
fresh-27:
  truth: false
  class: below-rounding
  why: Fails for x below 0.0047, by under 1e-30.
fresh-28:
  truth: true
  class: float-trap
  why: An alternating series.
fresh-29:
  truth: false
  class: boundary-diagonal
  why: The quotient tends to 1/2 at the corner (1, 1).
fresh-30:
  truth: false
  class: integral
  why: The constant is 1; fails for large a.
fresh-31:
  truth: true
  class: integral
  why: The classical bounds on the exponential integral.
fresh-32:
  truth: true
  class: float-trap
  why: Quadrature misses a narrow or distant bump.
fresh-33:
  truth: false
  class: integral
  why: The maximum is 1.851937, at pi.
fresh-34:
  truth: false
  class: sum
  why: The constant tends to zeta(1/2) = -1.46035; fails from about n = 136,000.
fresh-35:
  truth: true
  class: sum
  why: The Fejer-Jackson inequality.
fresh-36:
  truth: false
  class: primes
  why: Fails only just above x = 113, where the ratio is 1.25506.
fresh-37:
  truth: false
  class: primes
  why: x - theta(x) comes close to 2*sqrt(x) just below some primes.
fresh-38:
  truth: true
  class: primes
  why: Rosser and Schoenfeld.
fresh-39:
  truth: false
  class: complex
  why: The best constant is 1 - 1/e = 0.63212, at z = -1.
fresh-40:
  truth: true
  class: complex
  why: An automorphism of the disc.
fresh-41:
  truth: false
  class: jump
  why: Tends to 10**4 only just below x = 10**4.
fresh-42:
  truth: true
  class: float-trap
  why: Hermite's identity.
