// npm runs this twice when it installs from a git URL, and again for each `npm pack` and `npm link`.
import ensureFreshBuild from './fresh-build.js';

ensureFreshBuild();
