#!/usr/bin/env node
import { handleEndings } from './exit.js';

// Before the rest is loaded, so that an early Ctrl-C is heard too.
handleEndings();
const { runCommand } = await import('./program.js');
await runCommand(process.argv.slice(2));
