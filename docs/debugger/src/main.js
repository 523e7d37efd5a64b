import { add } from './cart.js';

const products = [
  { name: 'tea', price: 3 },
  { name: 'cake', price: 5 },
];

for (let i = 0; i < products.length; i++) {
  const button = document.createElement('button');
  button.textContent = `Add ${products[i].name}`;
  button.onclick = () => {
    document.querySelectorAll('output')[0].value = add(products[i]);
  };
  document.querySelectorAll('#shelf')[0].append(button);
}
