"""The pygame window. Nothing outside this package imports pygame.

- The loop: `launch` opens a `display` and runs `app`, a stack of screens. `controls` and `keyboard`
  route the input, and `navigation` is how one screen opens another.
- What a screen is made of: `screen`, `widgets`, `layout`, `scrolling` and `header`.
- Drawing: `canvas`, on top of `sprites`, `icons` and `theme`.
- The screens: `screens`, `lab` and `coach`, which share the `views`.
"""

__all__: list[str] = []
