// Writes the page's types, from the schema of the messages that the program prints.

import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { compile } from 'json-schema-to-typescript';
import { PROGRAM } from '../tests/support/hosts.js';

const schema = JSON.parse(execFileSync(PROGRAM, ['site'], { encoding: 'utf8' }));
const types = await compile(schema, 'Messages', { additionalProperties: false, format: false });
writeFileSync(new URL('../types/messages.d.ts', import.meta.url), types);
