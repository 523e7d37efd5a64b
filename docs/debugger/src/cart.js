/** @typedef {{ name: string, price: number }} Product */

/** @type {Product[]} */
let products = [];

/**
 * Puts a product in the cart, and returns the receipt.
 * @param {Product} product
 */
export const add = (product, currency = 'EUR') => {
  products = [...products, product];
  let total = 0;
  for (let i = 0; i < products.length; i++) {
    const product = products[i]; // eslint-disable-line no-shadow -- so that the bundle must rename it
    total += product.price;
  }
  return `${products.map(item => item.name).join(' + ')} = ${total} ${currency}`;
};
