// Rooms, as people in browsers and terminals meet in them.

/** @import { Page } from 'playwright-core' */

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { createServer } from 'node:tls';
import { barriers, launch, PHONE, visit } from './support/browser.js';
import { freePort, newFolder, run, serve } from './support/hosts.js';
import { byPointer, enter, playOn, prefer, press, reach, step } from './support/player.js';

const [browser, host] = await Promise.all([launch(), serve()]);
after(() => Promise.all([browser.close(), host.stop()]));

/** @type {(args: string[], server?: string, environment?: {}) => Promise<string>} */
const makeRoom = async (args, server = host.url, environment = {}) =>
  JSON.parse(
    await text(run(['room', ...args, '--server', server, '--json'], newFolder(), environment).stdout),
  ).link;

/**
 * Somebody with no patience for animation follows a link.
 * @param {string} link
 */
async function guest(link, device = {}) {
  const visitor = await visit(browser, link.replace(/rooms\/.*/, ''), device);
  await prefer(visitor.page, 'Speed', 'Instant');
  await visitor.page.goto(link);
  await visitor.page.locator('.game').waitFor();
  await visitor.page.keyboard.press('Escape');
  return visitor;
}

/** @type {(terminal: ReturnType<typeof run>, page: Page) => Promise<void>} */
async function playAgainst(terminal, page) {
  const shown = text(terminal.stdout);
  await playOn(page, byPointer);
  terminal.stdin.end();
  assert.match(await shown, /wins\.\n$/);
}

/** @type {(page: Page, words: string | RegExp) => Promise<void>} */
const sees = (page, words) => page.locator('main').getByText(words).first().waitFor();

/** Whichever of them has a move to make. */
const mover = (/** @type {Page[]} */ pages) =>
  Promise.any(pages.map((page) => reach(page, 'Choosing', 'Revealing').then(() => page)));

test('two browsers and a terminal play one game, review it, and play again', async () => {
  const link = await makeRoom(['oops:quick', '--set', 'players=3', '--set', 'pawns=2']);
  const guests = [await guest(link, PHONE), await guest(link)];
  const terminal = run(['join', link, '--name', 'Cy', '--player', 'casual']);
  const shown = text(terminal.stdout);
  await sees(guests[0].page, 'Cy');
  await Promise.all(guests.map(({ page }) => playOn(page, byPointer)));
  const results = await Promise.all(guests.map(({ page }) => page.locator('.prompt h2').innerText()));
  terminal.stdin.end();
  const result = (await shown).trimEnd().split('\n').at(-1);
  assert.deepEqual(
    results,
    ['Red', 'Blue'].map((own) => (result === `${own} wins.` ? 'You win.' : result)),
  );

  const [ann, bob] = guests.map(({ page }) => page);
  await press(ann, 'Review');
  await sees(ann, /key/);
  await press(ann, 'Back');
  await press(ann, 'Rematch');
  await sees(bob, /asks for a rematch/);
  for (const { context, errors } of guests) {
    await context.close();
    assert.deepEqual(errors, []);
  }
});

test('a friend is invited from the page, a mis-tap is taken back, and a seat is found again', async () => {
  const ann = await visit(browser, `${host.url}#/new/senet:ankh`, PHONE);
  await enter(ann.page, 'Name of player 1', 'Ann');
  await press(ann.page, 'Invite');
  await press(ann.page, 'Make a room');
  await ann.page.getByRole('img', { name: 'The link as a QR code' }).waitFor();
  assert.deepEqual(await barriers(ann.page), []);
  const link = await ann.page.getByLabel('The link to this room').inputValue();
  assert.equal(link, ann.page.url());

  const bob = await guest(link);
  await ann.page.locator('dialog').waitFor({ state: 'detached' });
  await press(bob.page, 'Players and invitation');
  await enter(bob.page, 'Your name', '<i>Bob');
  await press(bob.page, 'Close');
  await sees(ann.page, '<i>Bob');
  assert.equal(await bob.page.getByRole('button', { name: 'Hint' }).count(), 0);

  for (let hasChosen = false; !hasChosen;) {
    const page = await mover([ann.page, bob.page]);
    hasChosen = page === bob.page && (await page.locator('.offer').count()) > 1;
    await step(page, () => byPointer(page));
    if (hasChosen) await step(page, () => byPointer(page));
  }
  await press(bob.page, 'Take back');
  await press(ann.page, 'Allow it');
  await reach(bob.page, 'Choosing');

  await bob.page.goto(host.url);
  await sees(ann.page, /who is away/);
  await bob.page.getByRole('link', { name: 'Back to the room' }).click();
  await reach(bob.page, 'Choosing');
  await bob.page.goto(host.url);
  bob.page.once('dialog', (question) => question.accept());
  await press(bob.page, 'Take this room off the list');
  await bob.page.getByRole('link', { name: 'Back to the room' }).waitFor({ state: 'detached' });
  await bob.page.goto(link);
  await reach(bob.page, 'Choosing');
  const secondTab = await bob.context.newPage();
  await secondTab.goto(link);
  await reach(secondTab, 'Choosing');

  const watcher = await guest(link);
  await press(watcher.page, 'Players and invitation');
  await sees(watcher.page, 'You are watching.');
  for (const { context, errors } of [ann, bob, watcher]) {
    await context.close();
    assert.deepEqual(errors, []);
  }
});

test('a page finds its seat again after the server has been killed', async () => {
  const first = await serve();
  const { page, context } = await guest(
    await makeRoom(['ur', '--seat', 'human', '--seat', 'random'], first.url),
  );
  await playOn(page, byPointer, 6);
  const before = await page.locator('.log ol').innerText();
  await first.stop();
  await page.getByRole('alert').waitFor();
  const second = await serve([], new URL(first.url).port, first.home);
  try {
    await page.getByRole('alert').waitFor({ state: 'detached' });
    await reach(page, 'Choosing');
    assert.equal(await page.locator('.log ol').innerText(), before);
    await playOn(page, byPointer, 12);
  } finally {
    await Promise.all([context.close(), second.stop()]);
  }
});

test('a seat is carried to another device, and a player who waits is called back', async () => {
  const link = await makeRoom(['senet:ankh']);
  const phone = await guest(link, PHONE);
  await press(phone.page, 'Players and invitation');
  await press(phone.page, 'Take my seat to another device');
  const carrier = await phone.page.getByLabel('The private link to your seat').inputValue();
  await phone.context.close();

  const { page, context, errors } = await visit(browser, host.url);
  await context.addInitScript(() => {
    const heard = Object.assign(globalThis, { tones: 0, locks: 0 });
    OscillatorNode.prototype.start = () => void heard.tones++;
    OscillatorNode.prototype.stop = () => {};
    navigator.wakeLock.request = () => Promise.reject(heard.locks++);
  });
  await page.goto(carrier);
  await page.getByLabel('Your name').click();
  assert.equal(page.url(), link, 'the address holds no secret');
  const terminal = run(['join', link, '--name', 'Cy', '--player', 'random']);
  await page.waitForFunction(() => document.title.startsWith('Cy is here'));
  assert.deepEqual(await page.evaluate('[tones > 0, locks > 0]'), [true, true]);
  await page.reload();
  await reach(page, 'Revealing');
  assert.match(await page.title(), /^Your turn/);
  terminal.kill();
  await context.close();
  assert.deepEqual(errors, []);
});

test('a newcomer gives a name, a throw shows only once it is made, and a watcher takes a seat', async () => {
  const link = await makeRoom(['senet:ankh']);
  const [ann, bob] = [await guest(link), await guest(`${link}.`, PHONE)];
  await bob.page.getByLabel('Who are you?').fill('Bob');
  await press(bob.page, 'OK');
  await sees(ann.page, 'Bob');
  await sees(bob.page, 'Gold to throw');
  await press(ann.page, 'Throw');
  await sees(bob.page, /Gold threw|Gold moved/);

  const cy = await guest(link);
  await sees(cy.page, 'Every seat is taken.');
  await press(bob.page, 'Players and invitation');
  await press(bob.page, 'Leave the seat');
  await press(cy.page, 'Take a seat');
  await cy.page.getByLabel('Who are you?').waitFor();
  for (const { context, errors } of [ann, bob, cy]) {
    await context.close();
    assert.deepEqual(errors, []);
  }
});

const NGINX = process.env.NGINX ?? '/usr/sbin/nginx';

/** The examples of the manual: a whole file, and the lines that take the place of its one location. */
function nginxExamples() {
  const manual = readFileSync(new URL('../../../docs/hosting.md', import.meta.url), 'utf8');
  return [...manual.matchAll(/```nginx\n(.*?)```/gs)].map(([, example]) => example);
}

test("the manual's nginx carries whole games under a path, for one server and for two", async () => {
  const [whole, several] = nginxExamples();
  for (const example of [whole, whole.replace(/^ *location \/games\/ .*\n/m, several)]) {
    const [folder, port] = [newFolder(), await freePort()];
    const url = `http://127.0.0.1:${port}/games`;
    const servers = await Promise.all(
      ['a', 'b'].map((it) => serve(['--public-url', url, '--room-prefix', it])),
    );
    const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
      (it) => `${it}_temp_path ${it};`,
    );
    const config = example
      .replace(/listen 443 ssl;/, `listen 127.0.0.1:${port};`)
      .replaceAll(/ssl_certificate.*/g, '')
      .replace('http {', `http { access_log off; ${temporary.join(' ')}`)
      .replaceAll(/127.0.0.1:722([34])/g, (_, digit) => new URL(servers[digit - 3].url).host);
    writeFileSync(join(folder, 'nginx.conf'), `daemon off; pid pid; ${config}`);
    const nginx = spawn(NGINX, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
    try {
      while (!(await fetch(`${url}/health`).catch(() => null))) assert.equal(nginx.exitCode, null);
      const link = await makeRoom(['ur', '--set', 'pawns=2'], example === whole ? url : servers[1].url);
      const { page, context, errors } = await guest(link.replace(/.*\/rooms/, `${url}/rooms`));
      const terminal = run(['join', page.url().replace('http://', ''), '--player', 'random']);
      await playAgainst(terminal, page);
      await context.close();
      assert.deepEqual(errors, []);
    } finally {
      nginx.kill();
      await Promise.all(servers.map((server) => server.stop()));
    }
  }
});

/** A certificate for loopback, from an authority that exists only for this test. */
function certificates() {
  const cwd = newFolder();
  const request = (/** @type {string} */ args) =>
    execFileSync('openssl', `req -x509 -nodes -newkey rsa:2048 -days 1 ${args}`.split(' '), {
      cwd,
      stdio: 'pipe',
    });
  request('-subj /CN=authority -keyout authority.key -out authority.pem');
  request(
    '-subj /CN=proxy -keyout proxy.key -out proxy.pem -CA authority.pem -CAkey authority.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE',
  );
  const [key, cert] = ['proxy.key', 'proxy.pem'].map((name) => readFileSync(join(cwd, name)));
  return { key, cert, authority: join(cwd, 'authority.pem') };
}

test('a browser and a terminal meet behind a proxy, over https and under a path', async () => {
  const { key, cert, authority } = certificates();
  let port = 0;
  const proxy = createServer({ key, cert }, (outer) => {
    const inner = connect(port, '127.0.0.1');
    outer.pipe(inner).pipe(outer);
    for (const socket of [inner, outer])
      socket.on('error', () => [inner, outer].forEach((it) => it.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const url = `https://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (proxy.address()).port}/games`;
  const server = await serve(['--public-url', url]);
  port = Number(new URL(server.url).port);
  try {
    assert.match(await text(run(['room', 'ur', '--server', url]).stderr), /certificate/);
    const trusting = { SSL_CERT_FILE: authority };
    const link = await makeRoom(['ur', '--set', 'pawns=1'], url, trusting);
    assert.ok(link.startsWith(`${url}/rooms/`), link);
    const { page, context, errors } = await guest(link, { ignoreHTTPSErrors: true });
    const terminal = run(['join', link, '--player', 'random'], newFolder(), trusting);
    await playAgainst(terminal, page);
    await context.close();
    assert.deepEqual(errors, []);
  } finally {
    await server.stop();
    proxy.close();
  }
});
