// One tab of a headless Chromium, driven over a pipe by the DevTools protocol.
import { spawn } from 'child_process';
import { writeFileSync } from 'fs';
import { getuid } from 'process';

export class Tab {
  /** @param {string} profile A folder for the browser's own files. */
  constructor(profile) {
    const flags = ['--headless', '--remote-debugging-pipe', '--disable-gpu', '--hide-scrollbars', `--user-data-dir=${profile}`,
      '--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND'];
    // Chromium has no sandbox for root.
    if (getuid() === 0) flags.push('--no-sandbox');
    const browser = spawn('chromium', flags, { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
    this.commands = browser.stdio[3];
    this.ended = new Promise((resolve) => browser.on('exit', () => resolve(undefined)));
    /** @type {((answer: any) => void)[]} By the command's number. */
    this.waiting = [];
    /** @type {string[]} Errors, messages, dialogs and requests, none of which a report should cause. */
    this.complaints = [];
    /** @type {string | undefined} */
    this.session = undefined;
    let unread = '';
    browser.stdio[4].setEncoding('utf8');
    browser.stdio[4].on('data', (text) => {
      const messages = (unread + text).split('\0');
      unread = messages.pop() || '';
      for (const message of messages) this.hear(JSON.parse(message));
    });
  }

  /** @param {{id?: number, method: string, params: any}} message */
  hear(message) {
    const { id, method, params } = message;
    if (id !== undefined) return this.waiting[id](message);
    const fetches = method === 'Network.requestWillBeSent' && params.type !== 'Document' && !params.request.url.startsWith('data:');
    const noisy = ['Runtime.exceptionThrown', 'Runtime.consoleAPICalled', 'Log.entryAdded', 'Page.javascriptDialogOpening'];
    if (fetches || noisy.includes(method)) this.complaints.push(`${method}: ${JSON.stringify(params).slice(0, 600)}`);
    if (method === 'Page.javascriptDialogOpening') this.send('Page.handleJavaScriptDialog', { accept: false });
  }

  /** @param {string} method @param {object} params */
  async send(method, params = {}) {
    const id = this.waiting.length;
    this.commands.write(`${JSON.stringify({ id, method, params, sessionId: this.session })}\0`);
    const answer = await Promise.race([new Promise((resolve) => this.waiting.push(resolve)), this.ended]);
    if (!answer || answer.error) throw new Error(`${method}: ${answer ? answer.error.message : 'Chromium has ended'}`);
    return answer.result;
  }

  /** @param {string} url */
  async open(url) {
    const { targetId } = await this.send('Target.createTarget', { url: 'about:blank' });
    this.session = (await this.send('Target.attachToTarget', { targetId, flatten: true })).sessionId;
    for (const domain of ['Runtime', 'Log', 'Page', 'Network']) await this.send(`${domain}.enable`);
    await this.resize(1360, 900);
    await this.send('Page.navigate', { url });
    await this.until('the page loads', () => location.protocol === 'file:' && document.readyState === 'complete');
  }

  async close() {
    this.session = undefined;
    await this.send('Browser.close').catch(() => undefined);
    await this.ended;
  }

  /**
   * Calls a function in the page.
   * @template {unknown[]} Arguments
   * @template Result
   * @param {(...args: Arguments) => Result} work
   * @param {Arguments} args
   * @returns {Promise<Awaited<Result>>}
   */
  async run(work, ...args) {
    const expression = `(${work})(...${JSON.stringify(args)})`;
    const { result, exceptionDetails } = await this.send('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  /**
   * @template {unknown[]} Arguments
   * @param {string} what
   * @param {(...args: Arguments) => boolean} holds Called in the page.
   * @param {Arguments} args
   */
  async until(what, holds, ...args) {
    const deadline = Date.now() + 60000;
    while (!(await this.run(holds, ...args))) {
      if (Date.now() > deadline) throw new Error(`gave up waiting until ${what}`);
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
  }

  /** @param {string} key */
  async press(key) {
    for (const type of ['keyDown', 'keyUp']) await this.send('Input.dispatchKeyEvent', { type, key });
  }

  /** @param {string} selector @param {number} across The share of its width that lies left of the click. */
  async click(selector, across = 0.5) {
    const place = await this.run((wanted, share) => {
      const element = /** @type {Element} */ (document.querySelector(wanted));
      element.scrollIntoView({ block: 'center' });
      const box = element.getBoundingClientRect();
      return { x: box.left + share * box.width, y: box.top + box.height / 2 };
    }, selector, across);
    for (const type of ['mousePressed', 'mouseReleased']) {
      await this.send('Input.dispatchMouseEvent', { type, ...place, button: 'left', clickCount: 1 });
    }
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    return this.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: false });
  }

  /** @param {string} file @param {'light' | 'dark'} scheme @param {number} width */
  async captureWhole(file, scheme, width) {
    await this.send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-color-scheme', value: scheme }] });
    await this.resize(width, 900);
    await this.resize(width, await this.run(() => document.documentElement.scrollHeight));
    await this.capture(file);
    await this.resize(1360, 900);
  }

  /** @param {string} file A PNG or a JPEG, of what the window shows. */
  async capture(file) {
    const { data } = await this.send('Page.captureScreenshot', { format: file.endsWith('.png') ? 'png' : 'jpeg' });
    writeFileSync(file, data, 'base64');
  }
}
